#pragma once

#include "execute/outcome.hpp"
#include "numbers/array.hpp"
#include "numbers/grid.hpp"
#include "source/sketch.hpp"

namespace argand {

/// An opinion's values over a grid.
struct Picture {
  Grid grid;
  Arguments arguments;
  int stride = 1;  ///< Above 1 in a coarse picture; see Grid::inputs.
  Array field;
  Times times;

  /// The value of the sample nearest to a pixel of the grid.
  Point value_at(Pixel pixel) const { return field[index_at(pixel)]; }
  std::size_t index_at(Pixel pixel) const;

  /// Whether the two answer the same question, and so can be compared.
  bool matches(const Picture& other) const {
    return grid == other.grid && arguments == other.arguments;
  }
};

}  // namespace argand
