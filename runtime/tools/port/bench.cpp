#include "tools/port/bench.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/unavailable.hpp"
#include "check/hard_points.hpp"
#include "check/judge.hpp"
#include "compile/host_compiler.hpp"
#include "compile/original/build.hpp"
#include "execute/worker.hpp"
#include "source/flushing.hpp"

namespace argand::port {
namespace {

constexpr int bench_niceness = 10;
/// The lattice over the view has between this many steps a side and twice as many.
constexpr double lattice_steps = 32;
}  // namespace

Bench::Bench(Runtime& runtime, const Sketch& sketch, const PortOptions& options,
             std::stop_token stop)
    : runtime_(runtime),
      options_(options),
      stop_(std::move(stop)),
      built_original_(
          build_original(*sketch.original, options.precision.value_or(Precision::float32), stop_)),
      switch_precision_(options.precision.value_or(built_original_.precision)),
      build_(runtime, sketch, switch_precision_, stop_),
      on_stop_(stop_, Stop{&build_}) {
  if (build_.precision() != switch_precision_) {
    // A template follows a fixed-type sketch.
    built_original_ = build_original(*sketch.original, build_.precision(), stop_);
  }
  original_ = build_.opinion_of(built_original_, built_original_.precision);
  const Precision judged =
      std::min(built_original_.precision, options.precision.value_or(Precision::float64));
  sample_ = sample_for(build_, {original_.get(), Role::host, {}, judged}, options.arguments,
                       options.view.value_or(sketch.view.value_or(View{})),
                       {runtime.options().timeout_seconds, true, stop_});
  sample_.own_precision = built_original_.precision;
  sample_.input_precision = std::min(judged, build_.precision());
  for (const Parameter& parameter : sketch.parameters) {
    Point& value = sample_.arguments.at(parameter.name);
    if (parameter.type != ScalarKind::integer) value = round_to(input_precision(), value);
  }
  choose_inputs();
  run_original();
}

void Bench::choose_inputs() {
  // Multiples of a power of two make counterexamples that are short to read and to type.
  const double step = std::exp2(std::floor(std::log2(sample_.view.span / lattice_steps)));
  const int half = static_cast<int>(sample_.view.span / step / 2);
  const Point middle{std::round(sample_.view.centre.re / step),
                     std::round(sample_.view.centre.im / step)};
  for (int row = -half; row <= half; ++row) {
    for (int column = -half; column <= half; ++column) {
      const Point z =
          round_to(input_precision(), Point{(middle.re + column) * step, (middle.im + row) * step});
      if (is_finite(z)) sample_.inputs.push_back(z);
    }
  }
  const Points hard = hard_points(input_precision(), sample_.view);
  sample_.inputs.insert(sample_.inputs.end(), hard.begin(), hard.end());
}

void Bench::run_original() {
  announce("Running the original");
  try {
    sample_.values = evaluate(*original_, sample_.inputs);
  } catch (const Error& error) {
    // Many a routine stops, or never converges, far outside the range that it was written for.
    Indices ordinary = all_indices(sample_.inputs.size());
    std::erase_if(ordinary, [&](std::size_t index) { return !is_ordinary(index); });
    sample_.inputs = pick(sample_.inputs, ordinary);
    sample_.values = evaluate(*original_, sample_.inputs);
    notes.push_back(formatted(
        "Very large and very small inputs were left out, because the original fails there: {}",
        error.what()));
  }
}

Opinion* Bench::standard_port() {
  return standard_port_
      .get([&]() -> std::unique_ptr<Opinion> {
        if (!build_.is_generic()) return nullptr;
        try {
          const Unit unit = make_map_unit(sketch(), switch_precision_, Target::host);
          return load(sketch().file + " on the standard library",
                      {.code = compile_for_cpu(unit, stop_).bytes, .precision = build_.precision()},
                      sketch());
        } catch (const Error&) {
          return nullptr;
        }
      })
      .get();
}

Opinion* Bench::truth() {
  try {
    return &build_.truth(build_.precision());
  } catch (const Unavailable&) {
    return nullptr;
  }
}

Precision Bench::switch_for(Precision precision) const {
  return precision == build_.precision() ? switch_precision_ : precision;
}

std::unique_ptr<Opinion> Bench::load(std::string name, Program program,
                                     const Sketch& sketch) const {
  return std::make_unique<MapOpinion>(
      MapOpinion::Setup{std::move(name), Backend::cpu, make_cpu_worker(bench_niceness),
                        std::move(program), sketch.parameters, stop_});
}

std::unique_ptr<Opinion> Bench::host_variant(const Sketch& sketch, Precision precision,
                                             std::string_view header) {
  Unit unit = make_map_unit(sketch, switch_for(precision), Target::cpu);
  if (!header.empty()) unit.body.insert(0, formatted("#include <{}>\n", header));
  return load(sketch.file + " on the host",
              {.code = compile_for_cpu(unit, stop_).bytes,
               .precision = precision,
               .flush_to_zero = flushes_subnormals(sketch.switches, precision)},
              sketch);
}

std::unique_ptr<MapBuild> Bench::gpu_variant(const Sketch& sketch, Precision precision) {
  return std::make_unique<MapBuild>(runtime_, sketch, switch_for(precision), stop_);
}

std::unique_ptr<Opinion> Bench::original_variant(const Original& original) {
  const BuiltOriginal built = build_original(original, built_original_.precision, stop_);
  return build_.opinion_of(built, built.precision);
}

void Bench::announce(std::string_view step) const {
  if (stop_.stop_requested()) throw Cancelled();
  if (options_.on_progress) options_.on_progress(step);
}

}  // namespace argand::port
