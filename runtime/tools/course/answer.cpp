#include "tools/course/answer.hpp"

#include "compile/host_compiler.hpp"
#include "compile/kernel_unit.hpp"

namespace argand {
namespace {

constexpr int inspected_architecture = 86;
constexpr int answer_niceness = 2;

}  // namespace

void Answer::compile() {
  if (sketch_.kernels) {
    kernels();
  } else {
    read_signature(inspected_code(), sketch_);
  }
}

const DeviceCode& Answer::inspected_code() {
  if (!inspected_) {
    Unit unit = sketch_.kernels ? make_kernel_unit(sketch_, precision_, Target::gpu)
                                : make_map_unit(sketch_, precision_, Target::gpu);
    unit.wants_line_info = true;
    inspected_ = runtime_.background_compiler().compile(unit, inspected_architecture, stop_);
  }
  return *inspected_;
}

KernelBuild& Answer::kernels() {
  if (!kernels_) {
    kernels_ = std::make_unique<KernelBuild>(runtime_, sketch_, precision_, std::filesystem::path(),
                                             stop_);
  }
  return *kernels_;
}

Opinion& Answer::map_on(Backend backend) {
  if (backend == Backend::gpu) {
    if (!gpu_map_) gpu_map_ = std::make_unique<MapBuild>(runtime_, sketch_, precision_, stop_);
    return gpu_map_->value();
  }
  if (!cpu_map_) {
    const Precision own = read_signature(inspected_code(), sketch_).precision;
    Program program{
        .code = compile_for_cpu(make_map_unit(sketch_, precision_, Target::cpu), stop_).bytes,
        .precision = own,
        .flush_to_zero = sketch_.switches.flush_to_zero && own == Precision::float32};
    cpu_map_ = std::make_unique<MapOpinion>(MapOpinion::Setup{
        sketch_.file + " on the CPU", Backend::cpu, make_cpu_worker(answer_niceness),
        std::move(program), sketch_.parameters, stop_});
  }
  return *cpu_map_;
}

std::vector<TrialValues> Answer::run(const TrialInputs& inputs, Backend backend) {
  require_parameters(sketch_, inputs);
  if (!sketch_.kernels) {
    Opinion& map = map_on(backend);
    const Limits limits{
        .seconds = runtime_.options().timeout_seconds, .stop = stop_, .urgent = true};
    const Array field =
        map.evaluate(list_of(inputs.points, map.precision()), inputs.arguments, limits);
    return {{.values = values_in(field, precision_)}};
  }
  KernelBuild& build = kernels();
  const std::stop_callback abandon(stop_, [&] { build.abandon(); });
  const KernelPlan plan = plan_for_trial(build, inputs);
  return outputs_in(backend == Backend::gpu ? build.run_on_gpu(plan, stop_).outcome
                                            : build.run_on_cpu(plan, stop_),
                    inputs);
}

}  // namespace argand
