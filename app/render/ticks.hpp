#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "numbers/grid.hpp"

namespace argand {

struct Tick {
  double coordinate;
  std::string label;
};

/// Round values at least `least_gap` apart, in view coordinates. `unit` follows each number.
std::vector<Tick> linear_ticks(double low, double high, double least_gap, std::string_view unit);
/// Along the real or the imaginary axis of a grid, at least `gap` pixels apart.
std::vector<Tick> axis_ticks(const Grid& grid, Precision precision, bool is_real, double gap);

}  // namespace argand
