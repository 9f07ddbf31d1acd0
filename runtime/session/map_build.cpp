#include "session/map_build.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "compile/host_compiler.hpp"
#include "session/flushing.hpp"

namespace argand {
namespace {

// The window comes first, then the picture that the user is waiting for, then its references.
constexpr int value_niceness = 2;
constexpr int host_niceness = 10;
constexpr int truth_niceness = 10;

std::string first_error(const SourceError& error) {
  const Diagnostic& first = error.diagnostics().front();
  return formatted("line {}: {}", first.position.line, first.message);
}

}  // namespace

MapBuild::MapBuild(Runtime& runtime, Sketch sketch, Precision precision,
                   const std::stop_token& stop, Effort effort)
    : runtime_(runtime),
      device_(runtime.device()),
      sketch_(std::move(sketch)),
      switch_precision_(precision),
      device_code_(effort == Effort::preview
                       ? runtime.preview_compiler(device_.architecture)
                             .compile(sketch_, precision, device_.architecture, stop)
                       : runtime.compiler().compile(make_map_unit(sketch_, precision, Target::gpu),
                                                    device_.architecture, stop)),
      signature_(read_signature(device_code_, sketch_)),
      compile_ms_(device_code_.compile_ms) {}

std::unique_ptr<MapOpinion> MapBuild::on_gpu(const DeviceCode& code) {
  return std::make_unique<MapOpinion>(MapOpinion::Setup{sketch_.file + " on the GPU", Backend::gpu,
                                                        runtime_.gpu_worker(device_),
                                                        Program{.code = code.cubin,
                                                                .kernel = map_kernel(code).name,
                                                                .precision = precision(),
                                                                .library = code.library},
                                                        sketch_.parameters, abandoned()});
}

std::unique_ptr<MapOpinion> MapBuild::on_cpu(std::string_view role, Program program, int niceness) {
  return std::make_unique<MapOpinion>(MapOpinion::Setup{
      formatted("{} {}", sketch_.file, role), Backend::cpu, make_cpu_worker(niceness),
      std::move(program), sketch_.parameters, abandoned()});
}

Program MapBuild::own_cpu_program() {
  const std::string& code = own_cpu_code_.get([&] {
    SharedObject built =
        compile_for_cpu(make_map_unit(sketch_, switch_precision_, Target::cpu), abandoned());
    if (device_.backend == Backend::cpu) compile_ms_ = built.compile_ms;
    return std::move(built.bytes);
  });
  return {.code = code,
          .precision = precision(),
          .flush_to_zero = flushes_subnormals(sketch_.switches, precision())};
}

std::string MapBuild::reference_code(Target target, Precision precision) {
  if (!is_generic()) {
    throw Unavailable(formatted("its style, {}, has no higher precision", style_name(style())));
  }
  try {
    return compile_for_cpu(make_map_unit(sketch_, precision, target), abandoned()).bytes;
  } catch (const SourceError& error) {
    throw Unavailable("it doesn't compile with another number type: " + first_error(error));
  } catch (const Error& error) {
    throw Unavailable(error.what());
  }
}

Opinion& MapBuild::value() {
  return *value_.get([&] {
    return device_.backend == Backend::gpu
               ? on_gpu(device_code_)
               : on_cpu("on the CPU", own_cpu_program(), value_niceness);
  });
}

const BuiltOriginal& MapBuild::built_original() {
  return built_original_.get(
      [&] { return build_original(*sketch_.original, precision(), abandoned()); });
}

std::unique_ptr<MapOpinion> MapBuild::on_host(const BuiltOriginal& built, Precision precision) {
  return std::make_unique<MapOpinion>(MapOpinion::Setup{
      formatted("{} in {}", built.entry, built.file), Backend::cpu, make_cpu_worker(host_niceness),
      bind_original(built, sketch_, precision), sketch_.parameters, abandoned()});
}

std::unique_ptr<MapOpinion> MapBuild::opinion_of(const Original& original, Precision precision,
                                                 const std::stop_token& stop) {
  return on_host(build_original(original, precision, stop), precision);
}

Opinion& MapBuild::host() {
  return *host_.get([&] {
    if (sketch_.original) {
      host_is_independent_ = true;
      return on_host(built_original(), precision());
    }
    constexpr std::string_view role = "as the CPU reference";
    try {
      Program program{.code = reference_code(Target::host, switch_precision_),
                      .precision = precision()};
      host_is_independent_ = true;
      return on_cpu(role, std::move(program), host_niceness);
    } catch (const Unavailable&) {  // NOLINT(bugprone-empty-catch): its own build is next best
    }
    try {
      return on_cpu(role, own_cpu_program(), host_niceness);
    } catch (const SourceError& error) {
      throw Unavailable("it doesn't compile for the CPU: " + first_error(error));
    } catch (const Error& error) {
      throw Unavailable(error.what());
    }
  });
}

bool MapBuild::host_is_independent() {
  host();
  return host_is_independent_;
}

Opinion& MapBuild::truth(Precision precision) {
  return *truth_.at(static_cast<std::size_t>(precision)).get([&] {
    return on_cpu("in higher precision",
                  {.code = reference_code(Target::truth, precision),
                   .precision = precision,
                   .has_residuals = true},
                  truth_niceness);
  });
}

Opinion& MapBuild::exact(Precision precision, std::size_t level) {
  return *exact_.at(static_cast<std::size_t>(precision)).at(level).get([&] {
    const std::string& code =
        exact_code_.get([&] { return reference_code(Target::exact, precision); });
    // Only the compiler knows whether a name such as erf was called with a complex number.
    exact_uses_arb_ = contains(code, "argand_big_special");
    return on_cpu("with MPC",
                  {.code = code,
                   .precision = precision,
                   .has_residuals = true,
                   .big_bits = exact_bits.at(level)},
                  value_niceness);
  });
}

MachineCode MapBuild::machine_code(const std::stop_token& stop) {
  Unit unit = make_map_unit(sketch_, switch_precision_, Target::gpu);
  unit.wants_line_info = true;
  const DeviceCode code = runtime_.background_compiler().compile(unit, device_.architecture, stop);
  return disassemble(code, map_kernel(code).name, stop);
}

MapOpinion& MapBuild::arithmetic() {
  return *arithmetic_.get([&] {
    const Unit unit = make_map_unit(sketch_, switch_precision_, Target::gpu, MapKernel::arithmetic);
    return on_gpu(runtime_.background_compiler().compile(unit, device_.architecture, abandoned()));
  });
}

}  // namespace argand
