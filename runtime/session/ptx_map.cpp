#include "session/ptx_map.hpp"

#include "execute/worker.hpp"

namespace argand {
namespace {

/// Pieces are sized to take about this long, so that a new view never waits much longer.
constexpr double ptx_piece_ms = 100;
constexpr std::size_t first_ptx_piece = 4096;
constexpr std::size_t largest_ptx_piece = std::size_t{1} << 18;

constexpr int values_buffer = 2;

void add_doubts(std::vector<Doubt>& all, const std::vector<Doubt>& more) {
  const auto place_of = [](const Doubt& doubt) {
    return std::tie(doubt.cause, doubt.file, doubt.line);
  };
  for (const Doubt& doubt : more) {
    const auto known = std::ranges::find(all, place_of(doubt), place_of);
    if (known == all.end()) {
      all.push_back(doubt);
    } else {
      known->values += doubt.values;
      known->threads += doubt.threads;
    }
  }
}

KernelOpinion::Setup kernel_of(const PtxMap::Setup& map) {
  const KernelParameter pointer{.is_pointer = true};
  const KernelParameter integer{.type = {ScalarKind::integer, Format::int32}, .bytes = 4};
  Program program{.code = map.ptx, .precision = map.precision};
  for (const Parameter& parameter : map.sketch.parameters)
    program.parameters.push_back(parameter.type);
  return {.file = map.sketch.file,
          .program = std::move(program),
          .worker = map.worker,
          .kernels = {{map.kernel, {pointer, pointer, integer, integer, pointer}}},
          .is_truth = map.is_truth};
}

}  // namespace

PtxMap::PtxMap(const Setup& setup)
    : Opinion(
          {.name = setup.sketch.file + (setup.is_truth ? " in higher precision" : " on the CPU"),
           .precision = setup.precision,
           .uses_shadows = setup.is_truth}),
      kernel_(kernel_of(setup)),
      parameters_(setup.sketch.parameters),
      abandoned_(setup.abandoned) {}

KernelPlan PtxMap::plan_for(const Job& job, std::size_t first, std::size_t count) const {
  const Array reals = zeros_like({{ScalarKind::real, precision()}, {count}});
  KernelPlan plan{
      .buffers = {{"x", reals},
                  {"y", reals},
                  {"values", zeros_like({{ScalarKind::complex, precision()}, {count}}), true}},
      .parameters = parameter_values(parameters_, job.arguments)};
  for (std::size_t i = 0; i < count; ++i) {
    const Point z = job.points[first + i];
    store_scalar(reals.type, &plan.buffers[0].array.bytes[i * reals.type.bytes()], {z.re});
    store_scalar(reals.type, &plan.buffers[1].array.bytes[i * reals.type.bytes()], {z.im});
  }
  const auto blocks = static_cast<unsigned>((count - 1) / protocol::map_block_size + 1);
  const LaunchArgument width{.value = {static_cast<double>(count)}};
  const LaunchArgument is_list{.value = {1}};
  const Launch launch{.grid = {blocks, 1, 1},
                      .block = {protocol::map_block_size, 1, 1},
                      .arguments = {{0}, {1}, width, is_list, {values_buffer}},
                      .kernel = "f"};
  plan.groups = {{1, {launch}}};
  return plan;
}

Outcome PtxMap::run(const Job& job, const Limits& limits) {
  Outcome outcome;
  Array& field = outcome.outputs.emplace_back().array;
  field = {{ScalarKind::complex, precision()}, {job.points.height(), job.points.width()}};
  // Its threads share nothing, so there is no race to look for.
  Job piece{.watch = job.watch};
  piece.watch.checks = false;
  if (job.watch.traced_buffer >= 0) piece.watch.traced_buffer = values_buffer;
  Limits left{.seconds = limits.seconds, .stop = abandoned_};
  std::size_t count = first_ptx_piece;
  for (std::size_t done = 0; done < job.points.size();) {
    if (limits.stop.stop_requested()) throw Cancelled();
    count = std::min(count, job.points.size() - done);
    piece.plan = plan_for(job, done, count);
    const Outcome part = kernel_.run(piece, left);
    field.bytes += part.outputs.at(0).array.bytes;
    std::ranges::copy(part.outputs.at(0).array.residuals, std::back_inserter(field.residuals));
    add_doubts(outcome.observations.doubts, part.observations.doubts);
    outcome.observations.trace = part.observations.trace;
    outcome.observations.recording = part.observations.recording;
    outcome.times.kernel_ms += part.times.kernel_ms;
    outcome.observations.ran_approximations |= part.observations.ran_approximations;
    outcome.observations.fused_products |= part.observations.fused_products;
    if (!limits.per_piece) left.seconds -= part.times.kernel_ms / 1000;
    done += count;
    const double scale = std::min(ptx_piece_ms / std::max(part.times.kernel_ms, 1e-3), 8.0);
    count = std::clamp<std::size_t>(static_cast<std::size_t>(static_cast<double>(count) * scale),
                                    protocol::map_block_size, largest_ptx_piece);
  }
  return outcome;
}

double PtxMap::time(const Job& job, int /*runs*/, const Limits& limits) {
  return run(job, limits).times.kernel_ms;
}

}  // namespace argand
