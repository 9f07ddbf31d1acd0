#pragma once

#include <vector>

#include "numbers/view.hpp"

namespace argand {

/// Finite inputs that a pixel grid misses: both sides of the axes, where cuts lie; zeros of either
/// sign; the unit circle; multiples of pi/2; subnormals; the edge of overflow; and random points,
/// of every size and within `view`. The same on every call.
std::vector<Point> hard_points(Precision precision, const View& view);

}  // namespace argand
