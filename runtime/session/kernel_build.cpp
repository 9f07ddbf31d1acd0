#include "session/kernel_build.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"
#include "base/unavailable.hpp"
#include "check/sample.hpp"
#include "compile/host_compiler.hpp"
#include "compile/kernel_binding.hpp"
#include "compile/kernel_unit.hpp"
#include "compile/original/build.hpp"
#include "compile/original/routine_build.hpp"
#include "execute/recursion.hpp"
#include "session/guarded_kernels.hpp"
#include "session/kernel_planning.hpp"
#include "session/routine_calls.hpp"
#include "source/flushing.hpp"
#include "source/outline.hpp"

namespace argand {
namespace {

constexpr std::string_view device_macro = "__CUDA_ARCH__";

/// A plain C++ `reference` is built as if it stood in the sketch, and so may use `complex`, `real`
/// and the parameters.
bool stands_in_for_sketch(const Original& original) {
  if (original.language() != HostLanguage::cpp || !original.entry.empty() ||
      !original.flags.empty())
    return false;
  // A compiler can't read it by itself, for want of those names.
  const Outline outline = outline_of(original.text);
  for (std::size_t i = 1; i < outline.size(); ++i) {
    if (outline.text_at(i) == "reference" && outline.text_at(i + 1) == "(" &&
        outline.text_at(i - 1) == "void" && outline.text_at(i - 2) != ">" &&
        outline.enclosing(i) == outline.size())
      return true;
  }
  return false;
}

/// Cooperative groups find the grid's counter through these registers.
bool has_grid_barrier(std::string_view ptx, const std::string& kernel) {
  ptx.remove_prefix(std::min(ptx.find(".entry " + kernel + '('), ptx.size()));
  return contains(ptx.substr(0, ptx.find(".entry ", 1)), "%envreg");
}

void refuse_if_too_large(const LaunchReport& report, const std::string& file, int architecture) {
  if (!report.occupancy || report.occupancy->blocks != 0) return;
  const Launch& launch = report.launch;
  const std::string need = report.occupancy->limit == "registers"
                               ? formatted("{} threads of {} registers each",
                                           format_extent(launch.block), report.kernel.registers)
                               : formatted("{} bytes of shared memory", report.shared_bytes());
  throw SourceError(file, {launch.line, 1},
                    formatted("a GPU would refuse this launch: a block of {} has {}, which is more "
                              "than a multiprocessor of sm_{} holds",
                              launch.kernel, need, architecture),
                    {"Use a smaller block."});
}

std::size_t bytes_bound(const Launch& launch, const KernelPlan& plan) {
  std::set<int> seen;
  std::size_t bytes = 0;
  for (const LaunchArgument& argument : launch.arguments) {
    if (argument.buffer >= 0 && seen.insert(argument.buffer).second) {
      bytes += plan.buffers[argument.buffer].array.bytes.size();
    }
  }
  return bytes;
}

}  // namespace

KernelBuild::KernelBuild(Runtime& runtime, Sketch source, Precision precision,
                         std::filesystem::path host_file, const std::stop_token& stop)
    : Build(runtime, std::move(source)),
      // A routine's types are those of its original, whatever the switch says.
      precision_(sketch().routine ? sketch().precision.value_or(precision) : precision),
      host_file_(std::move(host_file)) {
  CompiledKernels compiled = compile_kernels(runtime, sketch(), precision_, stop);
  adopt(std::move(compiled.code));
  signatures_ = std::move(compiled.signatures);
  dialect_ = compiled.dialect;
  check_bindings(sketch(), signatures_, precision_);
}

Unit KernelBuild::device_unit() const { return make_kernel_unit(sketch(), precision_, dialect_); }

std::vector<NamedKernel> KernelBuild::kernels_in(const DeviceCode& code) const {
  std::vector<NamedKernel> kernels;
  const std::vector<const LaunchSpec*> specs = sketch().kernels->launches();
  const std::vector<std::string> names = read_signatures(sketch(), code.lowered_names).kernels;
  for (std::size_t i = 0; i < specs.size(); ++i) {
    if (!specs[i]->fourier && std::ranges::count(kernels, names[i], &NamedKernel::mangled) == 0)
      kernels.push_back({names[i], specs[i]->kernel});
  }
  return kernels;
}

Job KernelBuild::prepare(const JobSettings& settings) const {
  for (const Parameter& parameter : sketch().parameters) {
    const auto given = settings.arguments.find(parameter.name);
    if (given != settings.arguments.end() && given->second != parameter.value &&
        is_template_argument(sketch(), parameter.name))
      throw Error(
          formatted("{} is a template argument, so each of its values needs a build of its own",
                    parameter.name));
  }
  if (sketch().routine && (!settings.blocks.empty() || !settings.inputs.empty())) {
    throw Error(
        "a routine's sketch has no blocks or buffers to set: [routine] and [arguments] "
        "decide its launch and its inputs");
  }
  Job job{.arguments = settings.arguments,
          .plan = sketch().routine ? plan_calls(sketch(), batches_for(sketch()).front())
                                   : make_plan(sketch(), precision_, settings)};
  check_bindings(sketch(), signatures_, precision_, &job.plan);
  for (const LaunchReport& report : launches(job))
    refuse_if_too_large(report, sketch().file, device_code().architecture);
  return job;
}

std::vector<LaunchReport> KernelBuild::launches(const Job& job) const {
  const std::vector<KernelInfo>& infos = device_code().kernels;
  std::vector<LaunchReport> reports;
  for (const LaunchGroup& group : job.plan.groups) {
    for (const Launch& launch : group.launches) {
      const auto info =
          std::ranges::find(infos, signatures_.kernels.at(reports.size()), &KernelInfo::name);
      LaunchReport& report =
          reports.emplace_back(report_of(launch, info != infos.end() ? *info : KernelInfo{}));
      if (!launch.transform.empty()) report = {launch};
      report.repeat = group.repeat;
      report.bytes = bytes_bound(launch, job.plan);
    }
  }
  return reports;
}

KernelOpinion::Setup KernelBuild::setup_for(KernelOpinion::Executor executor, std::string code,
                                            const Signatures& signatures) const {
  Program program{.code = std::move(code),
                  .precision = precision_,
                  .flush_to_zero = flushes_subnormals(sketch().switches, precision_)};
  for (const Parameter& parameter : sketch().parameters)
    program.parameters.push_back(parameter.type);
  for (const Signatures::Variable& variable : signatures.variables)
    program.variables.push_back(variable.filled);
  std::vector<protocol::DeviceKernel> kernels;
  const bool calls_itself =
      executor == KernelOpinion::Executor::gpu && is_recursive(device_code().ptx);
  kernels.reserve(signatures.kernels.size());
  for (std::size_t i = 0; i < signatures.kernels.size(); ++i)
    kernels.push_back({signatures.kernels[i], signatures.parameters[i],
                       has_grid_barrier(device_code().ptx, signatures_.kernels[i]), calls_itself});
  return {.file = sketch().file,
          .executor = executor,
          .program = std::move(program),
          .kernels = std::move(kernels),
          .prints = contains(device_code().ptx, "vprintf")};
}

KernelOpinion::Setup KernelBuild::gpu_setup() const {
  KernelOpinion::Setup setup =
      setup_for(KernelOpinion::Executor::gpu, device_code().cubin, signatures_);
  setup.worker = runtime().gpu_worker(device());
  return setup;
}

KernelOpinion::Setup KernelBuild::value_setup() const {
  return device().backend == Backend::gpu
             ? gpu_setup()
             : setup_for(KernelOpinion::Executor::ptx, device_code().ptx, signatures_);
}

Opinion& KernelBuild::on(Backend backend) {
  if (backend == Backend::cpu)
    return contains(sketch().text, device_macro) ? guarded() : executed();
  return *gpu_.get([&] { return std::make_unique<KernelOpinion>(gpu_setup()); });
}

Opinion& KernelBuild::executed() {
  return *executed_.get([&] {
    return std::make_unique<KernelOpinion>(
        setup_for(KernelOpinion::Executor::ptx, device_code().ptx, signatures_));
  });
}

Opinion& KernelBuild::shadow() {
  return *shadow_.get([&] {
    ShadowedCode code = shadowed_code();
    KernelOpinion::Setup setup = setup_for(KernelOpinion::Executor::ptx, std::move(code.ptx),
                                           read_signatures(sketch(), code.lowered_names));
    setup.is_truth = true;
    return std::make_unique<KernelOpinion>(std::move(setup));
  });
}

Opinion& KernelBuild::guarded() {
  const auto build_without_macro = [this] {
    Sketch other = sketch();
    // Of the same length, so that columns stay.
    other.text = replace_all(other.text, device_macro, "__CUDA_NONE__");
    return std::make_unique<KernelBuild>(runtime(), std::move(other), precision_, "", abandoned());
  };
  return *guarded_.get([&] {
    return std::make_unique<GuardedKernels>(executed(), [=, this]() -> Opinion& {
      return without_macro_.get(build_without_macro)->executed();
    });
  });
}

KernelBuild::Serial KernelBuild::serial_of(const Original& original) {
  Program program = bind_original(
      build_original(original, precision_, abandoned(), EntryRole::kernel), sketch(), precision_);
  KernelOpinion::Setup setup =
      setup_for(KernelOpinion::Executor::serial, std::move(program.code), signatures_);
  setup.program.original = std::move(program.original);
  std::vector<std::string> written;
  for (const OriginalValue& argument : setup.program.original.arguments) {
    if (argument.buffer < 0) continue;
    setup.buffers.push_back(argument.buffer);
    if (argument.is_output) written.push_back(sketch().kernels->buffers[argument.buffer].name);
  }
  return {std::make_unique<KernelOpinion>(std::move(setup)), written};
}

std::unique_ptr<KernelOpinion> KernelBuild::routine_on_host(std::string code) const {
  KernelOpinion::Setup setup =
      setup_for(KernelOpinion::Executor::serial, std::move(code), signatures_);
  setup.buffers = all_indices(sketch().kernels->buffers.size());
  std::erase(setup.buffers, buffer_index(*sketch().routine, CallBuffer::workspace));
  return std::make_unique<KernelOpinion>(std::move(setup));
}

KernelBuild::Serial KernelBuild::serial_in(const Sketch& source, Target target) {
  const std::optional<ReferenceUnit> made = make_reference_unit(source, precision_, target);
  if (!made && source.file == sketch().file) return {};
  if (!made) throw SourceError(source.file, {}, "it has no function `void reference(...)`");
  KernelOpinion::Setup setup = setup_for(
      KernelOpinion::Executor::serial, compile_for_cpu(made->unit, abandoned()).bytes, signatures_);
  setup.buffers = made->buffers;
  return {std::make_unique<KernelOpinion>(std::move(setup)), made->written};
}

const KernelBuild::Serial& KernelBuild::serial() {
  return serial_.get([&] {
    Sketch source = sketch();
    if (source.routine && source.original)
      return Serial{routine_on_host(
          build_routine(original_to_search_from(source), *source.routine, abandoned()).code)};
    if (host_file_.extension() == ".cu") {
      source.file = host_file_.string();
      source.text = read_source(host_file_);
    } else if (!host_file_.empty() || source.original) {
      const Original original = host_file_.empty() ? *source.original : load_original(host_file_);
      if (!stands_in_for_sketch(original)) return serial_of(original);
      source.file = original.file;
      source.text = original.text;
    }
    try {
      return serial_in(source, Target::host);
    } catch (const SourceError&) {
      // It may use something of Argand's library that the standard one lacks.
      return serial_in(source, Target::cpu);
    }
  });
}

Opinion& KernelBuild::host() { return serial().opinion ? *serial().opinion : on(Backend::cpu); }

Opinions::HostFacts KernelBuild::host_facts() {
  if (!serial().opinion) return {HostKind::own_code, "the same kernel on the CPU", precision_};
  std::filesystem::path file = sketch().original ? sketch().original->file : sketch().file;
  if (!host_file_.empty()) file = host_file_;
  return {HostKind::routine, "the serial reference in " + file.filename().string(), precision_,
          serial().written};
}

}  // namespace argand
