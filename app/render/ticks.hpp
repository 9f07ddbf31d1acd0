#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "numbers/scalar.hpp"

namespace argand {

struct Tick {
  double coordinate;
  std::string label;
};

// Round values at least `least_gap` apart, in view coordinates. `unit` follows each number.
std::vector<Tick> linear_ticks(double low, double high, double least_gap, std::string_view unit);
std::vector<Tick> whole_range_ticks(double least_gap, Precision precision, std::string_view unit);

}  // namespace argand
