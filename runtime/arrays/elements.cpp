#include "arrays/elements.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include "sketch/number_text.hpp"
#include "support/errors.hpp"
#include "support/format.hpp"

namespace argand {
namespace {

int to_integer(double x) {
  if (x >= std::numeric_limits<int>::min() && x <= std::numeric_limits<int>::max() &&
      x == std::trunc(x)) {
    return static_cast<int>(x);
  }
  throw Error(formatted("{} is not a 32-bit integer, as the buffer's type requires", x));
}

template <class Real>
Real to_real(double x) {
  const auto rounded = static_cast<Real>(x);
  if (std::isinf(rounded) && !std::isinf(x)) {
    throw Error(formatted("{} is too large for float; use --precision double", x));
  }
  return rounded;
}

}  // namespace

std::size_t count_elements(std::span<const std::size_t> shape) {
  std::size_t count = 1;
  for (const std::size_t extent : shape) count *= extent;
  return count;
}

std::string describe_shape(std::span<const std::size_t> shape) {
  std::string text;
  for (const std::size_t extent : shape)
    text += formatted("{}{}", text.empty() ? "" : ", ", extent);
  return "[" + text + "]";
}

Array zeros_like(const Array& array) {
  const std::size_t size = count_elements(array.shape) * element_bytes(array.type, array.precision);
  return {array.type, array.precision, array.shape, std::string(size, '\0')};
}

Point load_element(const Array& array, std::size_t index) {
  const std::size_t size = element_bytes(array.type, array.precision);
  const char* place = array.bytes.data() + index * size;
  if (array.type == ElementType::integer) {
    int value = 0;
    std::memcpy(&value, place, size);
    return {static_cast<double>(value), 0};
  }
  return with_real_type(array.precision, [&]<class Real>(Real) {
    std::array<Real, 2> parts{};
    std::memcpy(parts.data(), place, size);
    return Point{parts[0], parts[1]};
  });
}

void store_element(Array& array, std::size_t index, Point value) {
  if (array.type != ElementType::complex && value.im != 0) {
    throw Error(formatted("{} is complex, but the buffer's type is not",
                          format_complex(value, Precision::float64)));
  }
  const std::size_t size = element_bytes(array.type, array.precision);
  char* place = array.bytes.data() + index * size;
  if (array.type == ElementType::integer) {
    const int integer = to_integer(value.re);
    std::memcpy(place, &integer, size);
    return;
  }
  with_real_type(array.precision, [&]<class Real>(Real) {
    const std::array parts{to_real<Real>(value.re), to_real<Real>(value.im)};
    std::memcpy(place, parts.data(), size);
  });
}

}  // namespace argand
