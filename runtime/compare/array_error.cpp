#include "compare/array_error.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace argand {
namespace {

template <class From, class To>
void widen(const Array& array, Field& field) {
  for (std::size_t i = 0; i < field.size(); ++i) {
    From element{};
    std::memcpy(&element, array.bytes.data() + i * sizeof(From), sizeof(From));
    const To re = element;
    std::memcpy(field.values.data() + 2 * i * sizeof(To), &re, sizeof(To));
  }
}

ErrorMap compare_integers(const Field& value, const Field& reference, const Grid& grid) {
  ErrorMap map{grid, 1, value.width, value.height, std::vector<float>(value.size())};
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value[i] == reference[i]) continue;
    map.ulps[i] = std::numeric_limits<float>::infinity();
    ++map.summary.mismatches;
  }
  map.summary.measured = value.size() - map.summary.mismatches;
  return map;
}

double max_scaled_ulp(const Field& value, const Field& reference) {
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
  return std::min(distance / last_place(largest, value.precision),
                  std::numeric_limits<double>::max());
}

}  // namespace

Field to_field(const Array& array) {
  const std::size_t count = array.bytes.size() / element_bytes(array.type, array.precision);
  const bool is_integer = array.type == ElementType::integer;
  Field field{is_integer ? Precision::float64 : array.precision, array.shape.back(),
              count / array.shape.back()};
  field.values.resize(count * 2 * real_bytes(field.precision));
  if (is_integer) {
    widen<int, double>(array, field);
  } else if (array.type == ElementType::real) {
    with_real_type(array.precision, [&]<class T>(T) { widen<T, T>(array, field); });
  } else {
    std::memcpy(field.values.data(), array.bytes.data(), field.values.size());
  }
  return field;
}

ArrayError compare_arrays(const Field& value, const Field& reference, ElementType type) {
  const Grid grid{{}, static_cast<int>(value.width), static_cast<int>(value.height)};
  ArrayError error;
  if (type == ElementType::integer) {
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
