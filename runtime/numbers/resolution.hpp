#pragma once

#include "numbers/grid.hpp"

namespace argand {

/// How many pixels lie between two neighbouring numbers of the precision, where the view has them
/// furthest apart. Above 1, pixels share an input and the picture turns to blocks.
double pixels_per_number(const Grid& grid, Precision precision);

inline bool has_run_out(const Grid& grid, Precision precision) {
  return pixels_per_number(grid, precision) > 1;
}

}  // namespace argand
