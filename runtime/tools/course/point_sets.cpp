#include "tools/course/point_sets.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "base/random_bits.hpp"
#include "check/hard_points.hpp"
#include "check/ulp.hpp"
#include "numbers/grid.hpp"

namespace argand {
namespace {

std::vector<Point> special_points() {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr std::array parts{
      0.0, -0.0, 1.0, -1.0, infinity, -infinity, std::numeric_limits<double>::quiet_NaN()};
  std::vector<Point> points;
  for (const double x : parts) {
    for (const double y : parts) points.push_back({x, y});
  }
  return points;
}

std::vector<Point> random_points(const PointSet& set, Precision precision, std::uint64_t seed) {
  using enum PointSet::Kind;
  std::uint64_t drawn = 0;
  const auto between = [&](Interval ends) {
    const double share = random_share(seed, drawn++);
    // A single value may be a signed zero or an infinity, which arithmetic would spoil.
    return ends.low == ends.high ? ends.low : std::lerp(ends.low, ends.high, share);
  };
  std::vector<Point> points;
  for (int i = 0; i < set.count; ++i) {
    if (set.kind == rectangle) {
      points.push_back({between(set.first), between(set.second)});
    } else if (set.kind == ring) {
      const double size = std::exp(between({std::log(set.first.low), std::log(set.first.high)}));
      const double angle = between({-std::numbers::pi, std::numbers::pi});
      points.push_back({size * std::cos(angle), size * std::sin(angle)});
    } else if (set.kind == whole_range) {
      const Point z{whole_range_value(between({-1, 1}), precision),
                    whole_range_value(between({-1, 1}), precision)};
      if (is_finite(z)) points.push_back(z);
    } else {
      const double along = between(set.first);
      for (const double zero : {0.0, -0.0}) {
        points.push_back(set.kind == real_cut ? Point{along, zero} : Point{zero, along});
      }
    }
  }
  return points;
}

}  // namespace

std::vector<Point> points_of(const PointSet& set, Precision precision, std::uint64_t seed) {
  std::vector<Point> points;
  switch (set.kind) {
    case PointSet::Kind::listed: points = set.listed; break;
    case PointSet::Kind::hard: points = hard_points(precision, {}); break;
    case PointSet::Kind::special: points = special_points(); break;
    default: points = random_points(set, precision, seed);
  }
  for (Point& z : points) z = round_to(precision, z);
  return points;
}

}  // namespace argand
