#pragma once

#include <cstddef>

#include "check/error_map.hpp"
#include "execute/kernel_plan.hpp"

namespace argand {

struct ArrayError {
  /// Element by element. Integers that differ count as mismatches.
  ErrorMap map;
  std::size_t worst_index = 0;  ///< Of the first mismatch, or else of the largest error.
  /// The largest error in last places of the reference's largest element. This is the fair
  /// measure for a transform or a solve, whose small elements carry the large ones' rounding.
  double max_scaled_ulp = 0;
};

ArrayError compare_arrays(const Array& value, const Array& reference, ScalarKind type);

}  // namespace argand
