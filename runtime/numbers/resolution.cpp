#include "numbers/resolution.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace argand {

double pixels_per_number(const Grid& grid, Precision precision) {
  if (grid.view.axes != Axes::linear || grid.width <= 0 || grid.height <= 0) return 0;
  const double step = grid.step().re;
  const double furthest = std::max(std::abs(grid.view.centre.re) + step * grid.width / 2,
                                   std::abs(grid.view.centre.im) + step * grid.height / 2);
  return with_real_type(precision, [&]<class T>(T) -> double {
    using limits = std::numeric_limits<T>;
    if (furthest > limits::max()) return HUGE_VAL;
    const double gap = std::ldexp(double{limits::epsilon()}, std::ilogb(furthest));
    return std::max<double>(gap, limits::denorm_min()) / step;
  });
}

}  // namespace argand
