#include "check/hard_points.hpp"

#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "numbers/grid.hpp"

namespace argand {
namespace {

constexpr int random_rounds = 1500;

template <class T>
std::vector<double> hard_reals() {
  using limits = std::numeric_limits<T>;
  constexpr T pi = std::numbers::pi_v<T>;
  const T epsilon = limits::epsilon();
  const T log_max = std::log(limits::max());
  std::vector<T> sizes{0,
                       limits::denorm_min(),
                       limits::min() / 3,
                       limits::min(),
                       epsilon * epsilon,
                       epsilon,
                       std::sqrt(epsilon),
                       T(0.1),
                       T(0.5),
                       T(0.75),
                       T(1.5),
                       2,
                       3,
                       10,
                       1 / std::sqrt(epsilon),
                       1 / epsilon,
                       pi / 2,
                       pi,
                       2 * pi,
                       100 * pi,
                       limits::max() / 2,
                       limits::max()};
  // Either side of where a square, an exponential or a hyperbolic function leaves the range.
  for (const T edge : {std::sqrt(limits::min()), std::sqrt(limits::max())}) {
    sizes.insert(sizes.end(), {edge / 300, edge * T(0.9), edge * T(1.1)});
  }
  for (const T edge : {log_max / 2, log_max, -std::log(limits::min())}) {
    sizes.insert(sizes.end(), {edge - T(0.25), edge + T(0.25), edge + 1});
  }
  sizes.insert(sizes.end(),
               {1 - epsilon / 2, 1, 1 + epsilon, 1 - std::sqrt(epsilon), 1 + std::sqrt(epsilon)});
  std::vector<double> reals;
  for (const T size : sizes) reals.insert(reals.end(), {size, -size});
  return reals;
}

}  // namespace

std::vector<Point> hard_points(Precision precision, const View& view) {
  const std::vector<double> reals =
      with_real_type(precision, []<class T>(T) { return hard_reals<T>(); });
  std::vector<Point> points;
  for (const double x : reals) {
    for (const double y : reals) points.push_back({x, y});
  }

  std::mt19937_64 generator(1);  // NOLINT(bugprone-random-generator-seed): runs must repeat
  const auto uniform = [&] { return std::uniform_real_distribution<double>(-1, 1)(generator); };
  const auto any_size = [&] { return whole_range_value(uniform(), precision); };
  const View plane = view.axes == Axes::linear ? view : View{};
  for (int round = 0; round < random_rounds; ++round) {
    const double x = plane.centre.re + uniform() * plane.span / 2;
    const double y = plane.centre.im + uniform() * plane.span / 2;
    const double zero = std::copysign(0.0, uniform());
    const double tiny = uniform() * std::exp2(-40 * std::abs(uniform()));
    const double angle = uniform() * std::numbers::pi;
    const double size = any_size();
    points.insert(points.end(), {{x, y},
                                 {x, zero},
                                 {zero, y},
                                 {x, tiny},
                                 {tiny, y},
                                 {std::cos(angle), std::sin(angle)},
                                 {std::cos(angle) * (1 + tiny), std::sin(angle) * (1 + tiny)},
                                 {any_size(), any_size()},
                                 {size, size * uniform()},
                                 {x, size},
                                 {size, y}});
  }
  for (Point& z : points) z = round_to(precision, z);
  std::erase_if(points, [](Point z) { return !std::isfinite(z.re) || !std::isfinite(z.im); });
  return points;
}

}  // namespace argand
