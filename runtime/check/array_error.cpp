#include "check/array_error.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace argand {
namespace {

ErrorMap compare_integers(const Array& value, const Array& reference, const Grid& grid) {
  ErrorMap map{grid, 1, value.width(), value.height(), std::vector<float>(value.size())};
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value[i] == reference[i]) continue;
    map.ulps[i] = std::numeric_limits<float>::infinity();
    ++map.summary.mismatches;
  }
  map.summary.measured = value.size() - map.summary.mismatches;
  return map;
}

double max_scaled_ulp(const Array& value, const Array& reference) {
  double largest = 0;
  double distance = 0;
  for (std::size_t i = 0; i < value.size(); ++i) {
    const Point got = value[i];
    const Point wanted = reference[i];
    const double apart = std::hypot(got.re - wanted.re, got.im - wanted.im);
    if (!std::isfinite(apart)) continue;
    distance = std::max(distance, apart);
    largest = std::max({largest, std::abs(wanted.re), std::abs(wanted.im)});
  }
  return std::min(distance / last_place(largest, value.precision()),
                  std::numeric_limits<double>::max());
}

}  // namespace

ArrayError compare_arrays(const Array& value, const Array& reference, ScalarKind type) {
  const Grid grid{{}, static_cast<int>(value.width()), static_cast<int>(value.height())};
  ArrayError error;
  if (type == ScalarKind::integer) {
    error.map = compare_integers(value, reference, grid);
  } else {
    error.map = compare({grid, {}, 1, value}, {grid, {}, 1, reference}, Measure::normwise);
    error.max_scaled_ulp = max_scaled_ulp(value, reference);
  }
  const std::vector<float>& ulps = error.map.ulps;
  const auto worst =
      std::ranges::max_element(ulps, {}, [](float each) { return std::isnan(each) ? -1 : each; });
  error.worst_index = static_cast<std::size_t>(worst - ulps.begin());
  return error;
}

}  // namespace argand
