#include "tools/project/map_cases.hpp"

#include <algorithm>
#include <cmath>

#include "session/flushing.hpp"
#include "tools/project/recording.hpp"

namespace argand::exporting {
namespace {

/// Room for a short formula's rounding errors on both sides, and for another choice of FMAs.
constexpr double least_map_ulp = 64;
/// The fast functions promise an absolute error of about 2^-21, not a relative one.
constexpr double least_fast_math_ulp = 4096;
/// Over what was seen here, since another processor rounds in other places.
constexpr double map_margin = 4;
constexpr double nudge_ulp = 4;
/// A formula that loses this many times what a nudge does is unstable, not ill-conditioned.
constexpr double stable_factor = 16;
/// As a share of the value.
constexpr double least_jump = 0.01;

double size_of_value(Point w) { return std::max(std::abs(w.re), std::abs(w.im)); }

/// Infinite if only one of them is finite.
double ulps_apart(Point value, Point reference, Precision precision) {
  const PointError error = error_of(value, reference, {}, precision, Measure::normwise);
  return error.is_mismatch() ? unjudged : error.ulps;
}

/// A tolerance as large as the value checks nothing, and must not count as a check.
double unless_vacuous(double allowed_ulp, Point reference, Precision precision) {
  const bool is_vacuous =
      allowed_ulp * last_place(1, precision) > 1 && size_of_value(reference) > 0;
  return is_vacuous ? unjudged : allowed_ulp;
}

class MapRecorder {
 public:
  MapRecorder(MapBuild& build, const Arguments& arguments, Limits limits, std::vector<Point> points)
      : build_(build),
        arguments_(arguments),
        limits_(std::move(limits)),
        precision_(build.precision()),
        coarser_(input_precision_of(build)),
        points_(std::move(points)) {}

  std::vector<MapCase> record(Opinion& judge, std::optional<double> max_ulp) const {
    if (points_.empty()) return {};
    const std::vector<Point> reference = values_of(judge);
    const std::vector<Point> values = values_of(build_.value());
    const std::vector<double> allowed =
        max_ulp ? std::vector(points_.size(), *max_ulp) : allowances(judge, reference, values);
    std::vector<MapCase> cases(points_.size());
    for (std::size_t i = 0; i < cases.size(); ++i) {
      cases[i] = {points_[i], reference[i], values[i], allowed[i]};
    }
    return cases;
  }

 private:
  /// Each part of each input is first multiplied by `factor`'s, which keeps it on its side of a
  /// cut.
  std::vector<Point> values_of(Opinion& opinion, Point factor = {1, 1},
                               const Arguments& changed = {}) const {
    Arguments arguments = changed;
    arguments.insert(arguments_.begin(), arguments_.end());
    std::vector<Point> points = points_;
    for (Point& z : points) z = {z.re * factor.re, z.im * factor.im};
    const Array field = opinion.evaluate(list_of(points, precision_), arguments, limits_);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = round_to(precision_, field[i]);
    return points;
  }

  std::vector<double> allowances(Opinion& judge, const std::vector<Point>& reference,
                                 const std::vector<Point>& values) const {
    const double scale = last_place(1, coarser_) / last_place(1, precision_);
    std::vector<double> spread(points_.size());
    const double step = nudge_ulp * last_place(1, coarser_);
    for (const Point factor : {Point{1 + step, 1}, {1 - step, 1}, {1, 1 + step}, {1, 1 - step}}) {
      const std::vector<Point> nudged = values_of(judge, factor);
      for (std::size_t i = 0; i < spread.size(); ++i) {
        spread[i] = std::max(spread[i], ulps_apart(nudged[i], reference[i], precision_));
      }
    }
    add_parameter_spread(spread, judge, reference, 1 + step);
    const std::vector<double> errors = rounding_errors(reference, values, spread);
    // One point's error may be small by luck, so nearly the worst of all counts for each.
    std::vector<double> sorted = errors;
    std::ranges::sort(sorted);
    const double usual = std::min(sorted[sorted.size() * 99 / 100], half_digits_ulp(precision_));

    const Switches& switches = build_.sketch().switches;
    const bool is_float = precision_ == Precision::float32;
    const double least = switches.fast_math && is_float ? least_fast_math_ulp : least_map_ulp;
    const bool flushes = flushes_subnormals(switches, precision_);
    for (std::size_t i = 0; i < spread.size(); ++i) {
      spread[i] = least * scale + map_margin * std::max({spread[i], errors[i], usual});
      if (flushes && is_finite(reference[i])) {
        spread[i] += 2 * std::numeric_limits<float>::min() /
                     last_place(size_of_value(reference[i]), precision_);
      }
      spread[i] = unless_vacuous(spread[i], reference[i], precision_);
    }
    return spread;
  }

  bool has_original() const { return build_.sketch().original != nullptr; }

  void add_parameter_spread(std::vector<double>& spread, Opinion& judge,
                            const std::vector<Point>& reference, double factor) const {
    const std::vector<Parameter>& parameters = build_.sketch().parameters;
    const std::vector<Point> given = parameter_values(parameters, arguments_);
    for (std::size_t k = 0; k < parameters.size(); ++k) {
      if (parameters[k].type == ScalarKind::integer) continue;
      const std::vector<Point> nudged = values_of(
          judge, {1, 1}, {{parameters[k].name, {given[k].re * factor, given[k].im * factor}}});
      for (std::size_t i = 0; i < spread.size(); ++i) {
        const double moved = ulps_apart(nudged[i], reference[i], precision_);
        // A jump means that the parameter picks a case, as in `mode == 1.0`.
        if (moved * last_place(1, precision_) < least_jump) spread[i] = std::max(spread[i], moved);
      }
    }
  }

  /// What the formula itself loses at each point, where there is a truth to tell.
  std::vector<double> rounding_errors(const std::vector<Point>& reference,
                                      const std::vector<Point>& values,
                                      const std::vector<double>& spread) const {
    std::vector<double> errors(points_.size());
    std::vector<Point> truth;
    try {
      truth = values_of(build_.truth(precision_));
    } catch (const Unavailable&) {
      return errors;
    }
    for (std::size_t i = 0; i < errors.size(); ++i) {
      const double own = ulps_apart(values[i], truth[i], precision_);
      const double excusable = std::max(half_digits_ulp(precision_), stable_factor * spread[i]);
      // A port's truth shares its mistakes, so its distance from an original excuses nothing.
      errors[i] = has_original() ? std::min(own, excusable)
                                 : std::max(own, ulps_apart(reference[i], truth[i], precision_));
      if (!is_finite(reference[i]) && is_finite(truth[i])) errors[i] = unjudged;
    }
    return errors;
  }

  MapBuild& build_;
  const Arguments& arguments_;
  Limits limits_;
  Precision precision_;
  Precision coarser_;
  std::vector<Point> points_;
};

}  // namespace

bool MapCase::fails(Precision precision) const {
  return ulps_apart(value, reference, precision) > allowed_ulp;
}

void MapCase::allow(double distance, Precision precision) {
  const double ulps = map_margin * distance / last_place(size_of_value(reference), precision);
  allowed_ulp = unless_vacuous(std::max(allowed_ulp, ulps), reference, precision);
}

Precision input_precision_of(MapBuild& build) {
  return build.sketch().original ? std::min(build.precision(), build.built_original().precision)
                                 : build.precision();
}

std::vector<MapCase> record_cases(MapBuild& build, Opinion& judge, std::vector<Point> points,
                                  const ExportOptions& options, const Limits& limits) {
  return MapRecorder(build, options.settings.arguments, limits, std::move(points))
      .record(judge, options.max_ulp);
}

}  // namespace argand::exporting
