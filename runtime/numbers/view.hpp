#pragma once

#include "numbers/scalar.hpp"

namespace argand {

enum class Axes {
  linear,
  /// Each axis runs from -1 to 1 in view coordinates, and holds every value of the precision on a
  /// log scale: the infinities at its ends and both zeros in the middle.
  whole_range,
};

/// The part of the plane on show.
struct View {
  Point centre;
  double span = 6;  ///< Of the picture's shorter side.
  Axes axes = Axes::linear;

  bool operator==(const View&) const = default;
};

constexpr View whole_range_view{{0, 0}, 2, Axes::whole_range};

}  // namespace argand
