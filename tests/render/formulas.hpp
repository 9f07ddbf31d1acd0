#pragma once

#include <algorithm>
#include <complex>
#include <functional>
#include <span>
#include <vector>

#include "check/picture.hpp"
#include "render/image.hpp"

namespace argand {

using Number = std::complex<double>;
using Formula = std::function<Number(Number)>;

inline Picture picture_of(const Formula& f, const Grid& grid) {
  const Inputs inputs = grid.inputs(Precision::float64);
  std::vector<Number> values(inputs.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = f({inputs[i].re, inputs[i].im});
  const std::string bytes(reinterpret_cast<const char*>(values.data()),
                          values.size() * sizeof(Number));
  return {grid,
          {},
          1,
          {{ScalarKind::complex, Format::float64}, {inputs.height(), inputs.width()}, bytes}};
}

inline Picture picture_of(const Formula& f, Point centre, double span, int side) {
  return picture_of(f, {{centre, span}, side, side});
}

inline int levels_apart(Rgb a, Rgb b) {
  return std::max(
      {std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
}

}  // namespace argand
