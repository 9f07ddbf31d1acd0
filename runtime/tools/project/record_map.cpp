#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "base/format.hpp"
#include "check/hard_points.hpp"
#include "numbers/array.hpp"
#include "numbers/grid.hpp"
#include "numbers/number_text.hpp"
#include "session/flushing.hpp"
#include "session/map_build.hpp"
#include "tools/port/hard_cases.hpp"
#include "tools/project/map_cases.hpp"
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

Opinion& choose_judge(MapBuild& build, Recording& recording) {
  if (build.sketch().original) {
    const BuiltOriginal& built = build.built_original();
    recording.reference = formatted("recorded values of {} in {}", built.entry,
                                    std::filesystem::path(built.file).filename().string());
    return build.host();
  }
  try {
    recording.reference =
        build.host_is_independent()
            ? "recorded values of the sketch with the standard library's functions"
            : "recorded values of the sketch's own CPU build";
    return build.host();
  } catch (const Unavailable& reason) {
    recording.reference = "the sketch's own recorded values";
    recording.notes.push_back(
        formatted("The test only detects changes, for want of a CPU reference: {}", reason.what()));
    return build.value();
  }
}

/// Those beyond the view at which `argand port` holds a sketch to its original. Throws Error.
std::vector<MapCase> cases_beyond_view(Runtime& runtime, MapBuild& build,
                                       const ExportOptions& options, const Limits& limits) {
  const Arguments& arguments = options.settings.arguments;
  std::vector<HardCase> hard = hard_cases(
      runtime, build.sketch(), {build.precision(), arguments, options.max_ulp}, limits.stop);
  const View view = build.sketch().view.value_or(View{});
  std::erase_if(hard, [&](const HardCase& each) { return is_in_view(each.input, view); });
  std::vector<Point> points(hard.size());
  std::ranges::transform(hard, points.begin(), &HardCase::input);
  std::vector<MapCase> cases =
      record_cases(build, build.host(), std::move(points), options, limits);
  if (options.max_ulp) return cases;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    cases[i].allow(hard[i].allowed, build.precision());
  }
  return cases;
}

double least_allowed(const std::vector<MapCase>& cases) {
  return std::ranges::min(cases, {}, &MapCase::allowed_ulp).allowed_ulp;
}

std::string describe_tolerance(const std::vector<MapCase>& cases, std::size_t in_view,
                               std::optional<double> max_ulp) {
  std::string text = formatted(
      "It has {} points in the sketch's view: a grid, and hard places such as the axes.\n",
      in_view);
  if (cases.size() > in_view) {
    text += formatted(
        "After them come {} more, of every size, where the original is sure of its value.\n",
        cases.size() - in_view);
  }
  if (max_ulp) return text + formatted("Each may be off by {:g} ULP.", *max_ulp);
  return text +
         formatted(
             "Each has its own tolerance in `data/w.allowed`, from {:.0f} ULP up. It is larger "
             "where the\nfunction is ill-conditioned, or the formula loses digits to rounding.",
             least_allowed(cases));
}

void warn_of_failure(const std::vector<MapCase>& cases, std::size_t in_view, bool has_original,
                     Recording& recording) {
  const auto fails = [&](const MapCase& each) { return each.fails(recording.precision); };
  const auto first = std::ranges::find_if(cases, fails);
  if (first == cases.end()) return;
  const bool passes_in_view = std::cmp_greater_equal(first - cases.begin(), in_view);
  recording.notes.push_back(formatted(
      "Expect the test to fail: here the sketch differs from its reference at {} of {} points, "
      "such as {}.{}{}",
      std::ranges::count_if(cases, fails), cases.size(),
      format_complex(first->input, recording.precision),
      has_original ? " `argand port` looks for the cause." : "",
      passes_in_view ? " --view-only leaves out all of these points." : ""));
}

Array array_of_cases(const std::vector<MapCase>& cases, Point MapCase::* member,
                     Precision precision) {
  Array array = zeros_like({{ScalarKind::complex, precision}, {cases.size()}});
  for (std::size_t i = 0; i < cases.size(); ++i) store_element(array, i, cases[i].*member);
  return array;
}

}  // namespace

Recording record_map(Runtime& runtime, const Sketch& sketch, const ExportOptions& options,
                     const std::stop_token& stop) {
  MapBuild build(runtime, sketch, options.precision, stop);
  const std::stop_callback end_compilation(stop, [&] { build.abandon(); });
  const Precision precision = build.precision();
  Recording recording{precision};
  Opinion& judge = choose_judge(build, recording);
  const Limits limits{.seconds = runtime.options().timeout_seconds, .stop = stop};
  std::vector<MapCase> cases = record_cases(
      build, judge, recorded_points(sketch.view.value_or(View{}), input_precision_of(build)),
      options, limits);
  if (least_allowed(cases) == unjudged) {
    throw Error(
        formatted("{}: rounding alone decides every value in the view, so no test could "
                  "judge it. Choose another view or double precision, or give --max-ulp.",
                  sketch.file));
  }
  const std::size_t in_view = cases.size();
  // Whoever flushes subnormals has given up the ends of the range.
  if (sketch.original && !options.view_only && !flushes_subnormals(sketch.switches, precision)) {
    try {
      std::ranges::copy(cases_beyond_view(runtime, build, options, limits),
                        std::back_inserter(cases));
    } catch (const Error& error) {
      recording.notes.push_back(formatted(
          "The test covers only the view, because of a failure beyond it: {}", error.what()));
    }
  }

  recording.plan.buffers = {{"z", array_of_cases(cases, &MapCase::input, precision)},
                            {"w", {{ScalarKind::complex, precision}, {cases.size()}}, true}};
  recording.plan.parameters = parameter_values(sketch.parameters, options.settings.arguments);
  std::vector<double> allowed(cases.size());
  std::ranges::transform(cases, allowed.begin(), &MapCase::allowed_ulp);
  if (options.max_ulp) allowed.resize(1);
  recording.expectations = {{"w", array_of_cases(cases, &MapCase::reference, precision), allowed}};
  recording.tolerance = describe_tolerance(cases, in_view, options.max_ulp);
  warn_of_failure(cases, in_view, sketch.original != nullptr, recording);
  return recording;
}

}  // namespace argand::exporting
