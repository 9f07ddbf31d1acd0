#pragma once

namespace argand {

/// Ways to run a CPU program that show how far its values can be trusted. A GPU ignores them.

enum class Probing {
  none,
  round_upward,
  round_toward_zero,
  /// This makes x - x a negative zero, which crosses branch cuts, so it is not used on maps.
  round_downward,
  /// Gives no values. The real part is 1 if a step overflowed, divided by zero or made a NaN, and
  /// the imaginary part is 1 if a step underflowed.
  range_flags,
};

}  // namespace argand
