#include "render/ticks.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"

namespace argand {
namespace {

constexpr int most_ticks = 40;

/// The smallest 1, 2 or 5 times a power of ten that is at least `least`.
double round_spacing(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double multiple : {1.0, 2.0, 5.0}) {
    if (multiple * power >= least) return multiple * power;
  }
  return 10 * power;
}

std::vector<Tick> whole_range_ticks(double least_gap, Precision precision, std::string_view unit) {
  const auto place = [&](double value) { return whole_range_coordinate(value, precision); };
  std::vector<Tick> ticks{{0, "±0"}};
  const auto add = [&](double value, const std::string& label) {
    ticks.push_back({place(value), label});
    ticks.push_back({-place(value), "-" + label});
  };
  add(HUGE_VAL, "∞");
  const int stride =
      static_cast<int>(std::clamp(round_spacing(least_gap / (place(10) - place(1))), 1.0, 1000.0));
  add(1, formatted("1{}", unit));
  for (int exponent = stride; exponent < 324; exponent += stride) {
    for (const int power : {exponent, -exponent}) {
      const double value = round_to(precision, std::pow(10.0, power));
      if (value > 0 && std::isfinite(value)) add(value, formatted("1e{}{}", power, unit));
    }
  }
  return ticks;
}

}  // namespace

std::vector<Tick> linear_ticks(double low, double high, double least_gap, std::string_view unit) {
  const double spacing = round_spacing(least_gap);
  const double size = std::max(std::abs(low), std::abs(high));
  // At the ends of a double's range there is no round spacing.
  if (!std::isfinite(spacing) || !std::isfinite(size / spacing)) return {};
  const int digits = static_cast<int>(std::clamp(std::log10(size / spacing) + 2, 4.0, 17.0));
  std::vector<Tick> ticks;
  for (int i = 0; i < most_ticks; ++i) {
    const double at = (std::ceil(low / spacing) + i) * spacing;
    if (!(at <= high)) break;
    // Where doubles are further apart than the spacing, neighbours round to one value.
    if (!ticks.empty() && ticks.back().coordinate == at) continue;
    ticks.push_back({at, at == 0 ? "0" : formatted("{:.{}g}{}", at, digits, unit)});
  }
  return ticks;
}

std::vector<Tick> axis_ticks(const Grid& grid, Precision precision, bool is_real, double gap) {
  const auto part = is_real ? &Point::re : &Point::im;
  const std::string_view unit = is_real ? "" : "i";
  gap *= grid.step().*part;
  if (grid.view.axes != Axes::linear) return whole_range_ticks(gap, precision, unit);
  const Point low = grid.coordinates_at({0, static_cast<double>(grid.height)});
  const Point high = grid.coordinates_at({static_cast<double>(grid.width), 0});
  return linear_ticks(low.*part, high.*part, gap, unit);
}

}  // namespace argand
