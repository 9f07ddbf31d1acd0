#pragma once

#include <algorithm>
#include <vector>

namespace argand {

/// The upper of the middle two, or 0 if there are no values.
template <class T>
T median_of(std::vector<T> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace argand
