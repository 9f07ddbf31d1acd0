#pragma once

#include "check/verdict.hpp"
#include "numbers/array.hpp"

namespace argand {

struct Interval {
  double low = 0;
  double high = 0;
};

/// A tolerance as a lesson states it. docs/writing-lessons.md defines each key.
struct Tolerance {
  enum class Unit { normwise, componentwise, scaled };
  enum class NonFinite { agree, exact, skip };

  double ulps = 0;
  Unit unit = Unit::normwise;
  double absolute = 0;
  bool signed_zeros = false;
  NonFinite non_finite = NonFinite::agree;
  std::optional<Interval> within;
};

/// Integers must be equal. A value that isn't finite counts like any other, since the tolerance
/// says how to judge it. The example is the first clear failure, or else the worst.
Tally hold_to(const Tolerance& stated, const Array& actual, const Array& expected);

}  // namespace argand
