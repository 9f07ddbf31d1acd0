#include "execute/map_opinion.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "execute/cpu_turn.hpp"
#include "execute/worker.hpp"

namespace argand {
namespace {

/// On the CPU, pieces are sized to take about this long, so that a new view never waits longer.
constexpr double piece_ms = 40;
constexpr std::size_t first_cpu_piece = 1024;
constexpr std::size_t largest_piece = std::size_t{1} << 23;
/// Restarting a GPU worker costs a new context, so an abandoned kernel gets a moment to end.
constexpr double gpu_grace_seconds = 0.3;
/// Starting a worker can mean a new context on a busy card, which is not the sketch's fault.
constexpr double gpu_load_seconds = 60;

std::uint64_t new_program_id() {
  static std::atomic<std::uint64_t> last;
  return ++last;
}

/// A worker may be another machine's, and sizes are worked out from its times.
double checked_ms(double milliseconds) {
  if (!std::isfinite(milliseconds) || milliseconds < 0) wire::throw_malformed();
  return milliseconds;
}

}  // namespace

MapOpinion::MapOpinion(Setup setup)
    : Opinion({setup.name, setup.backend, setup.program.precision, setup.worker->is_remote()}),
      setup_(std::move(setup)),
      id_(new_program_id()),
      piece_size_(setup_.backend == Backend::gpu ? largest_piece : first_cpu_piece) {
  for (const Parameter& parameter : setup_.parameters)
    setup_.program.parameters.push_back(parameter.type);
}

MapOpinion::~MapOpinion() { setup_.worker->release(id_); }

std::vector<Point> MapOpinion::rounded_values(const Arguments& arguments) const {
  std::vector<Point> values = parameter_values(setup_.parameters, arguments);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (setup_.parameters[i].type != ScalarKind::integer)
      values[i] = round_to(precision(), values[i]);
  }
  return values;
}

template <class Action>
auto MapOpinion::on_worker(double seconds, const Limits& limits, Action action) {
  const bool on_gpu = backend() == Backend::gpu;
  const double grace = on_gpu ? gpu_grace_seconds : 0;
  Worker::Turn turn = setup_.worker->turn();
  std::optional<CpuTurn> cores;
  if (!on_gpu && !limits.urgent) cores.emplace();
  if (limits.stop.stop_requested() || setup_.abandoned.stop_requested()) throw Cancelled();
  try {
    turn.load(id_, setup_.program,
              on_gpu ? Deadline(gpu_load_seconds) : Deadline(seconds, setup_.abandoned));
    return action(turn, Deadline(seconds, setup_.abandoned, grace));
  } catch (const TimedOut&) {
    throw TimedOut(
        formatted("{}: it timed out after {:g} s and was stopped. Look for a loop that "
                  "never ends, or raise the timeout.",
                  setup_.name, limits.seconds));
  } catch (const Error& error) {
    throw Error(formatted("{}: {}", setup_.name, error.what()));
  }
}

Outcome MapOpinion::run(const Job& job, const Limits& limits) {
  const Inputs& inputs = job.points;
  Outcome outcome;
  Times& times = outcome.times;
  Array& field = outcome.outputs.emplace_back().array;
  field = zeros_like({{ScalarKind::complex, precision()}, {inputs.height(), inputs.width()}});
  if (setup_.program.has_residuals) field.residuals.resize(2 * inputs.size());
  const std::size_t value_bytes = field.type.bytes();

  protocol::Evaluate request{
      .id = id_, .arguments = rounded_values(job.arguments), .probing = job.probing};
  double seconds_left = limits.seconds;
  for (std::size_t done = 0; done < inputs.size(); done += request.inputs.size()) {
    request.inputs = inputs.slice(done, piece_size_);
    const std::size_t count = request.inputs.size();
    auto reply = on_worker(seconds_left, limits, [&](Worker::Turn& turn, const Deadline& deadline) {
      const Stopwatch stopwatch;
      auto answer = turn.call(request, deadline);
      const double call_ms = stopwatch.milliseconds();
      const double working_ms = checked_ms(answer.kernel_ms) + checked_ms(answer.transfer_ms);
      turn.read_shared_memory(0,
                              std::as_writable_bytes(std::span(field.bytes))
                                  .subspan(done * value_bytes, count * value_bytes),
                              limits.stop);
      if (!field.residuals.empty()) {
        turn.read_shared_memory(
            count * value_bytes,
            std::as_writable_bytes(std::span(field.residuals).subspan(2 * done, 2 * count)));
      }
      if (is_remote()) {
        const double link_ms = stopwatch.milliseconds() - call_ms;
        answer.transfer_ms += link_ms;
        times.latency_ms += std::clamp(call_ms - working_ms, 0.0, link_ms);
      }
      return answer;
    });
    times.kernel_ms += reply.kernel_ms;
    times.transfer_ms += reply.transfer_ms;
    outcome.digits = std::move(reply.digits);
    if (!limits.per_piece) seconds_left -= reply.kernel_ms / 1000;
    if (backend() == Backend::cpu) {
      // Growth is capped because the next rows may be far dearer, as inside a fractal.
      const double scale = std::min(piece_ms / std::max(reply.kernel_ms, 1e-3), 4.0);
      piece_size_ = std::clamp<std::size_t>(
          static_cast<std::size_t>(static_cast<double>(count) * scale), 64, largest_piece);
    }
  }
  return outcome;
}

double MapOpinion::time(const Job& job, int runs, const Limits& limits) {
  return time_repeated(job, runs, 0, limits);
}

double MapOpinion::time_repeated(const Job& job, int runs, int repeats, const Limits& limits) {
  const protocol::Time request{id_, job.points, rounded_values(job.arguments), runs, repeats};
  return on_worker(limits.seconds, limits, [&](Worker::Turn& turn, const Deadline& deadline) {
    return checked_ms(turn.call(request, deadline).milliseconds_each);
  });
}

}  // namespace argand
