#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "base/format.hpp"
#include "base/unavailable.hpp"
#include "check/hard_points.hpp"
#include "check/travel.hpp"
#include "check/yardstick.hpp"
#include "numbers/array.hpp"
#include "numbers/grid.hpp"
#include "numbers/number_text.hpp"
#include "session/map_build.hpp"
#include "source/flushing.hpp"
#include "tools/port/hard_cases.hpp"
#include "tools/project/recording.hpp"

namespace argand::exporting {
namespace {

constexpr int recorded_side = 64;

/// Not so near an axis, unless on it, that the view can't show the point.
bool is_in_view(Point z, const View& view) {
  const auto is_within = [&](double part, double centre) {
    return std::abs(part - centre) <= view.span / 2 &&
           (part == 0 || std::abs(part) > view.span * 1e-4);
  };
  return is_within(z.re, view.centre.re) && is_within(z.im, view.centre.im);
}

/// A grid over the view, and the hard places in it: both sides of the cuts, above all.
std::vector<Point> recorded_points(const View& view, Precision precision) {
  const Inputs grid = Grid{view, recorded_side, recorded_side}.inputs(precision);
  std::vector<Point> points;
  points.reserve(grid.size());
  for (std::size_t i = 0; i < grid.size(); ++i) points.push_back(grid[i]);
  for (const Point z : hard_points(precision, view)) {
    if (is_in_view(z, view)) points.push_back(z);
  }
  return points;
}

/// Those beyond the view at which `argand port` holds a sketch to its original. Throws Error.
Points points_beyond_view(Runtime& runtime, const MapBuild& build, const ExportOptions& options,
                          const std::stop_token& stop) {
  Points points =
      hard_cases(runtime, build.sketch(),
                 {build.precision(), options.settings.arguments, options.max_ulp}, stop);
  const View view = build.sketch().view.value_or(View{});
  std::erase_if(points, [&](Point z) { return is_in_view(z, view); });
  return points;
}

/// The points of a test, with what the reference and the sketch give there.
struct MapCases {
  Points inputs;
  Points references;
  Points values;
  std::vector<double> allowed_ulp;

  void add(MapBuild& build, Sample sample, const Points& points, std::optional<double> max_ulp) {
    if (points.empty()) return;
    sample.inputs = points;
    sample.values = sample.evaluate(*sample.reference, points);
    const Points own = sample.evaluate(build.value(), points);
    const std::vector<double> ulps =
        max_ulp ? std::vector(points.size(), *max_ulp) : travelling_ulps(build, sample, own);
    inputs.insert(inputs.end(), points.begin(), points.end());
    references.insert(references.end(), sample.values.begin(), sample.values.end());
    values.insert(values.end(), own.begin(), own.end());
    allowed_ulp.insert(allowed_ulp.end(), ulps.begin(), ulps.end());
  }

  /// As the test will count them.
  Tally tally(Precision precision) const {
    Tally tally;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      Mark mark{.error = error_of(values[i], references[i], {}, precision, Measure::normwise)};
      if (allowed_ulp[i] == unjudged) mark.standing = Standing::rounding;
      if (mark.error.size() > allowed_ulp[i]) mark.standing = Standing::differs;
      if (mark.standing == Standing::differs && !tally.example) tally.example = i;
      count_mark(tally, mark);
    }
    if (tally.example) {
      tally.flaw = formatted(
          "here the sketch differs from its reference at {} of {} points, such as {}",
          tally.differing, inputs.size(), format_complex(inputs[*tally.example], precision));
    }
    return tally;
  }
};

std::string describe_tolerance(const MapCases& cases, std::size_t in_view,
                               std::optional<double> max_ulp) {
  std::string text = formatted(
      "It has {} points in the sketch's view: a grid, and hard places such as the axes.\n",
      in_view);
  if (cases.inputs.size() > in_view) {
    text += formatted(
        "After them come {} more, of every size, where the original is sure of its value.\n",
        cases.inputs.size() - in_view);
  }
  if (max_ulp) return text + formatted("Each may be off by {:g} ULP.", *max_ulp);
  return text +
         formatted(
             "Each has its own tolerance in `data/w.allowed`, from {:.0f} ULP up. It is larger "
             "where the\nfunction is ill-conditioned, or the formula loses digits to rounding.",
             std::ranges::min(cases.allowed_ulp));
}

}  // namespace

Recording record_map(Runtime& runtime, const Sketch& sketch, const ExportOptions& options,
                     const std::stop_token& stop) {
  MapBuild build(runtime, sketch, options.precision, stop);
  const std::stop_callback end_compilation(stop, [&] { build.abandon(); });
  const Precision precision = build.precision();
  // The test compares in the sketch's own precision, so it has no use for the truth.
  Reference reference = choose_reference(build, nullptr);
  if (reference.opinion == nullptr) {
    if (sketch.original) throw Unavailable(reference.objection->reason);
    reference = {&build.value(), Role::value, "the sketch itself", precision, reference.objection};
  }
  const View view = sketch.view.value_or(View{});
  const Sample sample = sample_for(build, reference, options.settings.arguments, view,
                                   {.seconds = runtime.options().timeout_seconds, .stop = stop});

  Recording recording{.precision = precision, .reference = "recorded values of " + reference.name};
  MapCases cases;
  cases.add(build, sample, recorded_points(view, reference.precision), options.max_ulp);
  if (const Tally tally = cases.tally(precision); tally.agreeing + tally.differing == 0) {
    throw Error(formatted("{}: no test could judge it: {}", sketch.file,
                          decide(tally, Coverage::sample, reference.name).text()));
  }
  const std::size_t in_view = cases.inputs.size();
  // Whoever flushes subnormals has given up the ends of the range.
  if (sketch.original && !options.view_only && !flushes_subnormals(sketch.switches, precision)) {
    try {
      cases.add(build, sample, points_beyond_view(runtime, build, options, stop), options.max_ulp);
    } catch (const Error& error) {
      recording.notes.push_back(formatted(
          "The test covers only the view, because of a failure beyond it: {}", error.what()));
    }
  }

  const Array inputs = array_of(cases.inputs, precision);
  recording.plan.buffers = {{"z", inputs}, {"w", {inputs.type, inputs.shape}, true}};
  recording.plan.parameters = parameter_values(sketch.parameters, options.settings.arguments);
  recording.expectations = {{"w", array_of(cases.references, precision),
                             options.max_ulp ? std::vector{*options.max_ulp} : cases.allowed_ulp}};
  recording.tolerance = describe_tolerance(cases, in_view, options.max_ulp);

  const Tally tally = cases.tally(precision);
  Verdict verdict = decide(tally, Coverage::sample, reference.name);
  if (tally.example && sketch.original) verdict.remedy = "`argand port` looks for the cause.";
  if (tally.example >= in_view) verdict.remedy += " --view-only leaves out all of these points.";
  recording.conclude(reference.overrule(verdict));
  return recording;
}

}  // namespace argand::exporting
