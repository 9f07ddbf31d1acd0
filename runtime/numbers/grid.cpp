#include "numbers/grid.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace argand {
namespace {

/// The share of each half-axis given to zero, and the same to infinity, so that both can be seen.
constexpr double special_band = 0.03;

/// log2 of the smallest subnormal, and of the first value that overflows.
std::pair<double, double> exponent_range(Precision precision) {
  return with_real_type(precision, []<class T>(T) {
    using limits = std::numeric_limits<T>;
    return std::pair<double, double>(limits::min_exponent - limits::digits, limits::max_exponent);
  });
}

double input_on_axis(double coordinate, double step, Axes axes, Precision precision) {
  if (axes == Axes::linear) return round_to(precision, coordinate);
  // However coarse the picture, it has both zeros and both infinities.
  if (std::abs(coordinate) <= step * 1.001) coordinate = coordinate < -step / 4 ? -0.0 : 0.0;
  if (std::abs(coordinate) + step > 1) coordinate *= 2;
  return round_to(precision, whole_range_value(coordinate, precision));
}

}  // namespace

double whole_range_value(double coordinate, Precision precision) {
  const auto [lowest, highest] = exponent_range(precision);
  const double along = (std::abs(coordinate) - special_band) / (1 - 2 * special_band);
  return std::copysign(
      along < 0 ? 0 : round_to(precision, std::exp2(std::lerp(lowest, highest, along))),
      coordinate);
}

double whole_range_coordinate(double value, Precision precision) {
  const auto [lowest, highest] = exponent_range(precision);
  const double along = (std::log2(std::abs(value)) - lowest) / (highest - lowest);
  const double coordinate = special_band + along * (1 - 2 * special_band);
  return std::copysign(std::clamp(coordinate, special_band / 2, 1 - special_band / 2), value);
}

Point Grid::step() const {
  if (view.axes == Axes::whole_range) return {view.span / width, view.span / height};
  const double side = view.span / std::min(width, height);
  return {side, side};
}

Point Grid::coordinates_at(Pixel pixel) const {
  return {view.centre.re + (pixel.x - width / 2.0) * step().re,
          view.centre.im + (height / 2.0 - pixel.y) * step().im};
}

Pixel Grid::pixel_at(Point coordinates) const {
  return {width / 2.0 + (coordinates.re - view.centre.re) / step().re,
          height / 2.0 - (coordinates.im - view.centre.im) / step().im};
}

Point Grid::input_at(Pixel pixel, Precision precision) const {
  const Point at = coordinates_at({std::floor(pixel.x) + 0.5, std::floor(pixel.y) + 0.5});
  return {input_on_axis(at.re, step().re, view.axes, precision),
          input_on_axis(at.im, step().im, view.axes, precision)};
}

Pixel Grid::pixel_of_input(Point z, Precision precision) const {
  if (view.axes == Axes::linear) return pixel_at(z);
  return pixel_at(
      {whole_range_coordinate(z.re, precision), whole_range_coordinate(z.im, precision)});
}

Inputs Grid::inputs(Precision precision, int stride) const {
  Inputs points;
  for (int column = 0; column < width; column += stride) {
    points.x.push_back(input_at({static_cast<double>(column), 0}, precision).re);
  }
  for (int row = 0; row < height; row += stride) {
    points.y.push_back(input_at({0, static_cast<double>(row)}, precision).im);
  }
  return points;
}

View Grid::panned(Pixel shift) const {
  return {coordinates_at({width / 2.0 - shift.x, height / 2.0 - shift.y}), view.span, view.axes};
}

View Grid::zoomed(double factor, Pixel pivot) const {
  // Beyond these, a pixel's size would underflow or a corner overflow.
  const double widest = view.axes == Axes::linear ? 1e300 : whole_range_view.span;
  const double span = std::clamp(view.span * factor, 1e-300, widest);
  if (span == widest && view.axes == Axes::whole_range) return whole_range_view;
  const Point fixed = coordinates_at(pivot);
  const double ratio = span / view.span;
  return {{fixed.re + (view.centre.re - fixed.re) * ratio,
           fixed.im + (view.centre.im - fixed.im) * ratio},
          span,
          view.axes};
}

}  // namespace argand
