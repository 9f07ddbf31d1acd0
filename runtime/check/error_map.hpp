#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "check/picture.hpp"
#include "check/ulp.hpp"

namespace argand {

struct ErrorSummary {
  /// Bin 0 holds errors up to half a ULP, bin k those up to 2^(k-1), and the last all the rest.
  static constexpr std::size_t bin_count = 14;

  double max_ulp = 0;
  double median_ulp = 0;
  /// The largest error in last places of the reference's largest element. This is the fair
  /// measure for a transform or a solve, whose small elements carry the large ones' rounding.
  double max_scaled_ulp = 0;
  std::size_t mismatches = 0;
  std::size_t measured = 0;  ///< Points where both sides are finite.
  std::size_t worst_index = 0;
  std::size_t first_mismatch = 0;
  // For a picture.
  std::optional<Point> worst_input;
  std::optional<Point> mismatch_input;  ///< The mismatch nearest the picture's centre.
  std::array<std::size_t, bin_count> histogram{};

  /// The first mismatch, or else the largest error.
  std::size_t notable_index() const { return mismatches != 0 ? first_mismatch : worst_index; }
};

struct ErrorMap {
  Grid grid;
  int stride = 1;
  std::size_t width = 0;
  std::size_t height = 0;
  /// Row by row. Infinity marks a mismatch, and NaN a point where neither side is finite.
  std::vector<float> ulps;
  ErrorSummary summary;
};

/// Element by element, for arrays of one size. Integers that differ count as mismatches.
ErrorMap compare(const Array& value, const Array& reference, Measure measure);

/// Names the inputs of the worst error and of a mismatch, for arrays that sample `grid`.
void place_on(ErrorMap& map, const Grid& grid, int stride, Precision precision);

/// The pictures must match. If either is coarse, so is the map. ULPs are those of `value`'s
/// precision.
ErrorMap compare(const Picture& value, const Picture& reference, Measure measure);

}  // namespace argand
