#include "session/kernel_build.hpp"

#include <algorithm>
#include <charconv>

#include "base/format.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"
#include "compile/fault_lines.hpp"
#include "compile/host_compiler.hpp"
#include "compile/kernel_binding.hpp"
#include "compile/kernel_unit.hpp"
#include "compile/original/build.hpp"
#include "session/flushing.hpp"
#include "session/kernel_outcome.hpp"

namespace argand {
namespace {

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

/// NVRTC finds a launch's bad kernel name in generated code, and describes it in those terms.
DeviceCode compile_kernels(DeviceCompiler& compiler, const Sketch& sketch, Precision precision,
                           int architecture, const std::stop_token& stop) {
  const Unit unit = make_kernel_unit(sketch, precision, Target::gpu);
  try {
    return compiler.compile(unit, architecture, stop);
  } catch (const SourceError& error) {
    const Diagnostic& first = error.diagnostics().front();
    for (const LaunchSpec* launch : sketch.kernels->launches()) {
      if (first.file != sketch.file || first.position.line != launch->position.line) continue;
      throw SourceError(
          sketch.file, launch->position,
          formatted("{} does not name one __global__ function", launch->kernel),
          {R"(A template needs its arguments, as in "total<256>", and a kernel can't )"
           "share its name with another function."});
    }
    throw;
  }
}

/// A plain C++ `reference` is built as if it stood in the sketch, and so may use `complex`, `real`
/// and the parameters.
bool stands_in_for_sketch(const Original& original) {
  return original.language() == HostLanguage::cpp && original.entry.empty() &&
         original.flags.empty() &&
         std::ranges::any_of(list_routines(original), [](const Routine& routine) {
           return routine.name == "reference" && routine.scope.empty() &&
                  routine.template_types.empty();
         });
}

}  // namespace

KernelBuild::KernelBuild(Runtime& runtime, Sketch sketch, Precision precision,
                         std::filesystem::path host_file, const std::stop_token& stop)
    : runtime_(runtime),
      device_(runtime.device()),
      sketch_(std::move(sketch)),
      precision_(precision),
      host_file_(std::move(host_file)),
      device_code_(
          compile_kernels(runtime.compiler(), sketch_, precision, device_.architecture, stop)),
      compile_ms_(device_code_.compile_ms) {
  const std::vector<std::string>& names = device_code_.lowered_names;
  for (std::size_t i = 0; i + 1 < names.size(); i += 2) {
    kernels_.push_back({names[i], read_kernel_signature(names[i + 1])});
  }
  check_bindings({});
}

void KernelBuild::check_bindings(const Arguments& arguments) const {
  const std::vector<Point> values = parameter_values(sketch_.parameters, arguments);
  const std::vector<const LaunchSpec*> launches = sketch_.kernels->launches();
  for (std::size_t i = 0; i < launches.size(); ++i) {
    check_binding(sketch_, *launches[i], kernels_.at(i).signature, precision_, values);
  }
}

KernelInfo KernelBuild::kernel_info(std::size_t launch) const {
  const auto found =
      std::ranges::find(device_code_.kernels, kernels_.at(launch).name, &KernelInfo::name);
  return found != device_code_.kernels.end() ? *found : KernelInfo{};
}

std::string KernelBuild::reference_file() const {
  if (!host_file_.empty()) return host_file_.string();
  return sketch_.original ? sketch_.original->file : sketch_.file;
}

KernelPlan KernelBuild::plan(const JobSettings& settings) const {
  check_bindings(settings.arguments);
  return make_plan(sketch_, precision_, settings);
}

Program KernelBuild::program_of(std::string code) const {
  Program program{.code = std::move(code), .precision = precision_};
  for (const Parameter& parameter : sketch_.parameters)
    program.parameters.push_back(parameter.type);
  program.flush_to_zero = flushes_subnormals(sketch_.switches, precision_);
  return program;
}

template <class Request>
Request::Reply KernelBuild::call(Worker& worker, const Request& request, std::string_view role,
                                 const std::stop_token& stop) const {
  constexpr bool on_gpu = std::is_same_v<Request, protocol::LaunchKernels>;
  constexpr bool is_serial = std::is_same_v<Request, protocol::RunReference>;
  const double seconds = runtime_.options().timeout_seconds;
  Worker::Turn turn = worker.turn();
  if (stop.stop_requested()) throw Cancelled();
  // After a fault the worker needs a new context, whose time is not the sketch's.
  if (on_gpu) turn.call(protocol::OpenDevice{}, Deadline(open_device_seconds));
  try {
    auto reply = turn.call(request, Deadline(seconds, stop, on_gpu ? gpu_grace_seconds : 0));
    if constexpr (on_gpu) {
      check_outcome(reply.outcome, request.plan, kernels_.size());
    } else {
      check_outcome(reply, request.plan, is_serial ? 1 : kernels_.size());
    }
    return reply;
  } catch (const TimedOut&) {
    throw TimedOut(
        formatted("{} {}: it timed out after {:g} s and was stopped. Look for a loop that never "
                  "ends, or raise the timeout.",
                  sketch_.file, role, seconds));
  } catch (const Error& error) {
    throw_if_placed(place_fault(error.what(), request.program.code), sketch_.file);
    throw Error(formatted("{} {}: {}", sketch_.file, role, error.what()));
  }
}

protocol::LaunchKernels::Reply KernelBuild::run_on_gpu(KernelPlan plan,
                                                       const std::stop_token& stop) {
  const bool prints = contains(device_code_.ptx, "vprintf");
  return call(
      *runtime_.gpu_worker(device_),
      protocol::LaunchKernels{program_of(device_code_.cubin), std::move(plan), kernels_, !prints},
      "on the GPU", stop);
}

Outcome KernelBuild::run_on_cpu(KernelPlan plan, const std::stop_token& stop) {
  const std::string& code = emulated_code_.get([&] {
    SharedObject built = compile_for_cpu(make_kernel_unit(sketch_, precision_, Target::emulated),
                                         abandoned_.get_token());
    if (device_.backend == Backend::cpu) compile_ms_ = built.compile_ms;
    return std::move(built.bytes);
  });
  return call(*make_cpu_worker(cpu_niceness),
              protocol::EmulateKernels{program_of(code), std::move(plan)}, "on the CPU", stop);
}

KernelBuild::Reference KernelBuild::reference_from(const Original& original) {
  Program program =
      bind_original(build_original(original, precision_, abandoned_.get_token(), EntryRole::kernel),
                    sketch_, precision_);
  Reference reference{.code = std::move(program.code), .call = std::move(program.original)};
  for (const OriginalValue& argument : reference.call.arguments) {
    if (argument.buffer >= 0) reference.buffers.push_back(argument.buffer);
  }
  return reference;
}

const std::optional<KernelBuild::Reference>& KernelBuild::reference() {
  return reference_.get([&]() -> std::optional<Reference> {
    Sketch source = sketch_;
    if (host_file_.extension() == ".cu") {
      source.file = host_file_.string();
      source.text = read_source(host_file_);
    } else if (!host_file_.empty() || sketch_.original) {
      const Original original = host_file_.empty() ? *sketch_.original : load_original(host_file_);
      if (!stands_in_for_sketch(original)) return reference_from(original);
      source.file = original.file;
      source.text = original.text;
    }
    const auto build = [&](Target target) -> std::optional<Reference> {
      std::optional<ReferenceUnit> made = make_reference_unit(source, precision_, target);
      if (made) {
        return Reference{compile_for_cpu(made->unit, abandoned_.get_token()).bytes, made->buffers};
      }
      if (source.file == sketch_.file) return std::nullopt;
      throw SourceError(source.file, {}, "it has no function `void reference(...)`");
    };
    try {
      return build(Target::host);
    } catch (const SourceError&) {
      // It may use something of Argand's library that the standard one lacks.
      return build(Target::cpu);
    }
  });
}

Outcome KernelBuild::run_reference(KernelPlan plan, const std::stop_token& stop) {
  const Reference& built = reference().value();
  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    if (std::ranges::count(built.buffers, i) == 0) plan.buffers[i] = {};
  }
  Program program = program_of(built.code);
  program.original = built.call;
  for (std::size_t i = 0; i < plan.parameters.size(); ++i) {
    if (program.parameters.at(i) == ScalarKind::integer) continue;
    plan.parameters[i] = round_to(precision_, plan.parameters[i]);
  }
  return call(*make_cpu_worker(cpu_niceness),
              protocol::RunReference{std::move(program), std::move(plan)}, "in its reference",
              stop);
}

}  // namespace argand
