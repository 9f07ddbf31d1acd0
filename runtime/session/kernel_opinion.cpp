#include "session/kernel_opinion.hpp"

#include <charconv>
#include <numeric>

#include "base/format.hpp"
#include "base/text.hpp"
#include "compile/nvcc.hpp"
#include "execute/half_buffers.hpp"
#include "execute/sketch_file.hpp"
#include "session/runtime.hpp"
#include "source/own_headers.hpp"

namespace argand {
namespace {

using Executor = KernelOpinion::Executor;

constexpr int cpu_niceness = 5;
/// Restarting a GPU worker costs a new context, so a cancelled run gets a moment to end.
constexpr double gpu_grace_seconds = 1;

/// A GPU worker reports a launch that it refuses as "argand-sketch.cu:LINE:1: error: ...".
void throw_if_placed(std::string_view message, const std::string& file) {
  constexpr std::string_view marker = ": error: ";
  const std::size_t start = message.find(marker);
  if (!message.starts_with(sketch_file_name) || start == std::string_view::npos) return;
  int line = 1;
  std::from_chars(message.data() + sketch_file_name.size() + 1, message.data() + start, line);
  throw SourceError(file, {line, 1}, std::string(message.substr(start + marker.size())));
}

void name_files_for_user(Observations& seen, const std::string& sketch_file) {
  const auto rename = [&](std::string& file) {
    if (file.empty()) return;
    file = file.ends_with(sketch_file_name) ? sketch_file : path_for_user(file).string();
  };
  for (Diagnostic& finding : seen.findings) {
    rename(finding.file);
    finding.message = replace_all(finding.message, sketch_file_name, sketch_file);
  }
  for (Doubt& doubt : seen.doubts) rename(doubt.file);
  for (TraceStep& step : seen.trace.steps) rename(step.file);
  rename(seen.trace.culprit.file);
  for (Profile& profile : seen.profiles) {
    for (LineCounts& line : profile.lines) rename(line.file);
  }
}

void widen_output(Outcome& outcome, const NamedArray& buffer) {
  const auto output = std::ranges::find(outcome.outputs, buffer.name, &NamedArray::name);
  // The truth of halves comes as floats.
  if (output == outcome.outputs.end() || !output->array.residuals.empty()) return;
  Array& halves = output->array;
  if (halves.type != ScalarType{ScalarKind::integer, Format::uint16} ||
      halves.shape != buffer.array.shape || halves.bytes.size() != buffer.array.bytes.size() / 2)
    wire::throw_malformed();
  halves = widened_from_halves(halves);
}

Opinion::Traits traits_of(const KernelOpinion::Setup& setup) {
  constexpr std::array places{" on the GPU", " on the CPU", " in its reference"};
  return {setup.file + (setup.is_truth ? " in higher precision"
                                       : places.at(static_cast<std::size_t>(setup.executor))),
          setup.executor == Executor::gpu ? Backend::gpu : Backend::cpu,
          setup.program.precision,
          setup.worker && setup.worker->is_remote(),
          setup.prints,
          setup.is_truth};
}

}  // namespace

void check_outcome(const Outcome& outcome, const KernelPlan& plan, std::size_t times) {
  const auto is_time = [](double ms) { return std::isfinite(ms) && ms >= 0; };
  if (outcome.launch_ms.size() != times || !std::ranges::all_of(outcome.launch_ms, is_time)) {
    wire::throw_malformed();
  }
  for (const NamedArray& output : outcome.outputs) {
    const auto buffer = std::ranges::find(plan.buffers, output.name, &NamedArray::name);
    const auto layout = [](const Array& array) {
      return std::tuple(array.type, array.shape, array.bytes.size());
    };
    const std::size_t residuals = output.array.residuals.size();
    if (buffer == plan.buffers.end() || layout(buffer->array) != layout(output.array) ||
        (residuals != 0 && residuals != 2 * output.array.size())) {
      wire::throw_malformed();
    }
  }
}

KernelOpinion::KernelOpinion(Setup setup) : Opinion(traits_of(setup)), setup_(std::move(setup)) {}

template <class Request>
Outcome KernelOpinion::call(Request request, const KernelPlan& plan, const Limits& limits) const {
  const bool on_gpu = backend() == Backend::gpu;
  std::vector<int> repeats;
  for (const LaunchGroup& group : plan.groups)
    repeats.insert(repeats.end(), group.launches.size(), group.repeat);
  if (setup_.executor == Executor::serial) repeats = {1};

  const auto worker = setup_.worker ? setup_.worker : make_cpu_worker(cpu_niceness);
  Worker::Turn turn = worker->turn();
  if (limits.stop.stop_requested()) throw Cancelled();
  // After a fault the worker needs a new context, whose time is not the sketch's.
  if (on_gpu) turn.call(protocol::OpenDevice{}, Deadline(open_device_seconds));
  try {
    request.plan = plan;
    const std::span<const int> halves =
        setup_.executor == Executor::serial ? std::span<const int>() : plan.half_buffers;
    for (const int index : halves)
      request.plan.buffers[index].array = narrowed_to_halves(plan.buffers[index].array);
    Outcome outcome = turn.call(
        std::move(request), Deadline(limits.seconds, limits.stop, on_gpu ? gpu_grace_seconds : 0));
    for (const int index : halves) widen_output(outcome, plan.buffers[index]);
    check_outcome(outcome, plan, repeats.size());
    outcome.times = {
        std::inner_product(repeats.begin(), repeats.end(), outcome.launch_ms.begin(), 0.0)};
    return outcome;
  } catch (const TimedOut&) {
    throw TimedOut(
        formatted("{}: it timed out after {:g} s and was stopped. Look for a loop that never "
                  "ends, or raise the timeout.",
                  name(), limits.seconds));
  } catch (const Error& error) {
    throw_if_placed(error.what(), setup_.file);
    throw Error(formatted("{}: {}", name(), error.what()));
  }
}

Outcome KernelOpinion::execute(const Job& job, const Limits& limits) {
  protocol::ExecutePtx request{setup_.program, {}, setup_.kernels, job.watch, library_folders()};
  if (setup_.is_truth) {
    Watch& watch = request.watch;
    watch.checks = false;
    watch.is_quiet = true;
    watch.has_shadows = true;
  }
  Outcome outcome = call(request, job.plan, limits);
  Observations& seen = outcome.observations;
  const bool is_inspected = job.watch.inspection != Inspection::none;
  if (seen.has_error() && !is_inspected) {
    // Which core came to a fault first is chance, and the message must not be.
    request.is_serial = request.watch.is_quiet = true;
    try {
      Observations in_order = call(request, job.plan, limits).observations;
      if (in_order.has_error()) seen = std::move(in_order);
    } catch (const TimedOut&) {  // NOLINT(bugprone-empty-catch): the first message is true too
    }
  }
  name_files_for_user(seen, setup_.file);
  if (!seen.has_error() || is_inspected) return outcome;
  if (seen.is_lack) throw LackingInstruction({seen.findings.back()});
  throw SourceError({seen.findings.back()});
}

Outcome KernelOpinion::run_serial(Job job, const Limits& limits) {
  KernelPlan& plan = job.plan;
  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    if (std::ranges::count(setup_.buffers, i) == 0) plan.buffers[i] = {};
  }
  for (std::size_t i = 0; i < plan.parameters.size(); ++i) {
    if (setup_.program.parameters.at(i) == ScalarKind::integer) continue;
    plan.parameters[i] = round_to(precision(), plan.parameters[i]);
  }
  return call(protocol::RunReference{setup_.program, {}, job.probing}, plan, limits);
}

Outcome KernelOpinion::run_job(const Job& job, bool is_one_sample, const Limits& limits) {
  if (setup_.executor == Executor::ptx) return execute(job, limits);
  if (setup_.executor == Executor::serial) return run_serial(job, limits);
  return call(
      protocol::LaunchKernels{setup_.program, {}, setup_.kernels, !is_one_sample && !prints()},
      job.plan, limits);
}

Outcome KernelOpinion::run(const Job& job, const Limits& limits) {
  return run_job(job, false, limits);
}

double KernelOpinion::time(const Job& job, int /*runs*/, const Limits& limits) {
  Job timed{.plan = job.plan};
  for (NamedArray& buffer : timed.plan.buffers) buffer.is_output = false;
  return run_job(timed, true, limits).times.kernel_ms;
}

}  // namespace argand
