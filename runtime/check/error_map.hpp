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
  std::size_t mismatches = 0;
  std::size_t measured = 0;  ///< Points where both sides are finite.
  std::optional<Point> worst_input;
  std::optional<Point> mismatch_input;  ///< The mismatch nearest the picture's centre.
  std::array<std::size_t, bin_count> histogram{};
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

/// The pictures must match. If either is coarse, so is the map. ULPs are those of `value`'s
/// precision.
ErrorMap compare(const Picture& value, const Picture& reference, Measure measure);

}  // namespace argand
