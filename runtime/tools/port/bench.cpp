#include "tools/port/bench.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/format.hpp"
#include "check/hard_points.hpp"
#include "compile/host_compiler.hpp"
#include "compile/original/build.hpp"
#include "session/flushing.hpp"
#include "session/judge.hpp"

namespace argand::port {
namespace {

constexpr int bench_niceness = 10;
/// The lattice over the view has between this many steps a side and twice as many.
constexpr double lattice_steps = 32;
// Fractions of the view's reach, below which an input, or one of its parts, is a hard place.
constexpr double least_ordinary_size = 0x1p-12;
constexpr double least_ordinary_part = 0x1p-42;

Points points_of(const Array& field) {
  Points points(field.size());
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = field[i];
  return points;
}

}  // namespace

Points pick(const Points& points, const Indices& indices) {
  Points picked;
  picked.reserve(indices.size());
  for (const std::size_t index : indices) picked.push_back(points[index]);
  return picked;
}

Indices all_indices(std::size_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

Indices sample_of(const Indices& indices, std::size_t count) {
  if (indices.size() <= count) return indices;
  Indices sample(count);
  for (std::size_t i = 0; i < count; ++i) sample[i] = indices[i * indices.size() / count];
  return sample;
}

Bench::Bench(Runtime& runtime, const Sketch& sketch, const PortOptions& options,
             std::stop_token stop)
    : runtime_(runtime),
      options_(options),
      stop_(std::move(stop)),
      built_original_(
          build_original(*sketch.original, options.precision.value_or(Precision::float32), stop_)),
      switch_precision_(options.precision.value_or(built_original_.precision)),
      build_(runtime, sketch, switch_precision_, stop_),
      on_stop_(stop_, Stop{&build_}),
      view_(options.view.value_or(sketch.view.value_or(View{}))),
      arguments_(all_arguments(build_, options.arguments)) {
  if (build_.precision() != switch_precision_) {
    // A template follows a fixed-type sketch.
    built_original_ = build_original(*sketch.original, build_.precision(), stop_);
  }
  for (const Parameter& parameter : sketch.parameters) {
    Point& value = arguments_.at(parameter.name);
    if (parameter.type != ScalarKind::integer) value = round_to(input_precision(), value);
  }
  original_ = load(built_original_.file,
                   bind_original(built_original_, sketch, built_original_.precision), sketch);
  choose_inputs();
  run_original();
}

Precision Bench::judged_precision() const {
  return std::min(built_original_.precision, options_.precision.value_or(Precision::float64));
}

Precision Bench::input_precision() const {
  return std::min({built_original_.precision, build_.precision(), judged_precision()});
}

void Bench::choose_inputs() {
  if (view_.axes != Axes::linear) view_ = {};
  // Multiples of a power of two make counterexamples that are short to read and to type.
  const double step = std::exp2(std::floor(std::log2(view_.span / lattice_steps)));
  const int half = static_cast<int>(view_.span / step / 2);
  const Point middle{std::round(view_.centre.re / step), std::round(view_.centre.im / step)};
  for (int row = -half; row <= half; ++row) {
    for (int column = -half; column <= half; ++column) {
      const Point z =
          round_to(input_precision(), Point{(middle.re + column) * step, (middle.im + row) * step});
      if (is_finite(z)) inputs_.push_back(z);
    }
  }
  const Points hard = hard_points(input_precision(), view_);
  inputs_.insert(inputs_.end(), hard.begin(), hard.end());
}

void Bench::run_original() {
  announce("Running the original");
  try {
    original_values_ = evaluate(*original_, inputs_);
  } catch (const Error& error) {
    // Many a routine stops, or never converges, far outside the range that it was written for.
    Indices ordinary = all_indices(inputs_.size());
    std::erase_if(ordinary, [&](std::size_t index) { return !is_ordinary(index); });
    inputs_ = pick(inputs_, ordinary);
    original_values_ = evaluate(*original_, inputs_);
    notes.push_back(formatted(
        "Very large and very small inputs were left out, because the original fails there: {}",
        error.what()));
  }
}

bool Bench::is_ordinary(std::size_t index) const {
  const double reach =
      std::max(std::abs(view_.centre.re), std::abs(view_.centre.im)) + view_.span / 2;
  const auto [smaller, larger] =
      std::minmax({std::abs(inputs_[index].re), std::abs(inputs_[index].im)});
  return larger <= reach && larger >= reach * least_ordinary_size &&
         (smaller == 0 || smaller >= reach * least_ordinary_part);
}

Opinion& Bench::port_on_host() {
  return *port_on_host_.get([&] { return host_variant(sketch(), build_.precision()); });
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

Limits Bench::limits() const {
  return {.seconds = runtime_.options().timeout_seconds, .per_piece = true, .stop = stop_};
}

Points Bench::evaluate(Opinion& opinion, const Points& points, Probing probing) {
  return points_of(
      opinion.evaluate(list_of(points, input_precision()), arguments_, limits(), probing));
}

Points Bench::evaluate(Opinion& opinion, const Points& points, const Arguments& changed) {
  Arguments arguments = changed;
  arguments.insert(arguments_.begin(), arguments_.end());
  return points_of(opinion.evaluate(list_of(points, input_precision()), arguments, limits()));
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
  return load(built.file, bind_original(built, sketch(), built.precision), sketch());
}

void Bench::announce(std::string_view step) const {
  if (stop_.stop_requested()) throw Cancelled();
  if (options_.on_progress) options_.on_progress(step);
}

}  // namespace argand::port
