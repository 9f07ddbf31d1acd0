#include "session/kernel_opinion.hpp"

#include <charconv>
#include <numeric>

#include "base/format.hpp"
#include "base/text.hpp"
#include "compile/fault_lines.hpp"
#include "execute/fault.hpp"
#include "session/runtime.hpp"

namespace argand {
namespace {

using Executor = KernelOpinion::Executor;

constexpr int cpu_niceness = 5;
/// Restarting a GPU worker costs a new context, so a cancelled run gets a moment to end.
constexpr double gpu_grace_seconds = 1;

/// A worker reports a fault that it can place as "argand-sketch.cu:LINE:1: error: ...".
void throw_if_placed(std::string_view message, const std::string& file) {
  constexpr std::string_view marker = ": error: ";
  const std::size_t start = message.find(marker);
  if (!message.starts_with(sketch_file_name) || start == std::string_view::npos) return;
  int line = 1;
  std::from_chars(message.data() + sketch_file_name.size() + 1, message.data() + start, line);
  const std::string rest =
      replace_all(std::string(message.substr(start + marker.size())), sketch_file_name, file);
  std::vector<std::string> lines;
  for (const std::string_view each : split_lines(rest)) lines.emplace_back(trim(each));
  if (lines.empty()) return;
  throw SourceError(file, {line, 1}, lines.front(), {lines.begin() + 1, lines.end()});
}

Opinion::Traits traits_of(const KernelOpinion::Setup& setup) {
  constexpr std::array places{" on the GPU", " on the CPU", " in its reference"};
  return {setup.file + places.at(static_cast<std::size_t>(setup.executor)),
          setup.gpu ? Backend::gpu : Backend::cpu, setup.program.precision,
          setup.gpu && setup.gpu->is_remote(), setup.prints};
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
      return std::tuple(array.type, array.shape, array.bytes.size(), array.residuals.size());
    };
    if (buffer == plan.buffers.end() || layout(buffer->array) != layout(output.array)) {
      wire::throw_malformed();
    }
  }
}

KernelOpinion::KernelOpinion(Setup setup) : Opinion(traits_of(setup)), setup_(std::move(setup)) {}

template <class Request>
Outcome KernelOpinion::call(Worker& worker, const Request& request, const Limits& limits) const {
  const bool on_gpu = backend() == Backend::gpu;
  std::vector<int> repeats;
  for (const LaunchGroup& group : request.plan.groups)
    repeats.insert(repeats.end(), group.launches.size(), group.repeat);
  if (setup_.executor == Executor::serial) repeats = {1};

  Worker::Turn turn = worker.turn();
  if (limits.stop.stop_requested()) throw Cancelled();
  // After a fault the worker needs a new context, whose time is not the sketch's.
  if (on_gpu) turn.call(protocol::OpenDevice{}, Deadline(open_device_seconds));
  try {
    Outcome outcome =
        turn.call(request, Deadline(limits.seconds, limits.stop, on_gpu ? gpu_grace_seconds : 0));
    check_outcome(outcome, request.plan, repeats.size());
    outcome.times = {
        std::inner_product(repeats.begin(), repeats.end(), outcome.launch_ms.begin(), 0.0)};
    return outcome;
  } catch (const TimedOut&) {
    throw TimedOut(
        formatted("{}: it timed out after {:g} s and was stopped. Look for a loop that never "
                  "ends, or raise the timeout.",
                  name(), limits.seconds));
  } catch (const Error& error) {
    throw_if_placed(place_fault(error.what(), request.program.code), setup_.file);
    throw Error(formatted("{}: {}", name(), error.what()));
  }
}

Outcome KernelOpinion::run_plan(KernelPlan plan, Probing probing, bool is_one_sample,
                                const Limits& limits) {
  const Program& program = setup_.program;
  if (setup_.executor == Executor::gpu) {
    return call(*setup_.gpu,
                protocol::LaunchKernels{program, std::move(plan), setup_.kernels,
                                        !is_one_sample && !prints()},
                limits);
  }
  if (setup_.executor == Executor::emulator)
    return call(*make_cpu_worker(cpu_niceness), protocol::EmulateKernels{program, std::move(plan)},
                limits);

  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    if (std::ranges::count(setup_.buffers, i) == 0) plan.buffers[i] = {};
  }
  for (std::size_t i = 0; i < plan.parameters.size(); ++i) {
    if (program.parameters.at(i) == ScalarKind::integer) continue;
    plan.parameters[i] = round_to(precision(), plan.parameters[i]);
  }
  return call(*make_cpu_worker(cpu_niceness),
              protocol::RunReference{program, std::move(plan), probing}, limits);
}

Outcome KernelOpinion::run(const Job& job, const Limits& limits) {
  return run_plan(job.plan, job.probing, false, limits);
}

double KernelOpinion::time(const Job& job, int /*runs*/, const Limits& limits) {
  KernelPlan plan = job.plan;
  for (NamedArray& buffer : plan.buffers) buffer.is_output = false;
  return run_plan(std::move(plan), Probing::none, true, limits).times.kernel_ms;
}

}  // namespace argand
