#include "check/ulp.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace argand {

double last_place(double x, Precision precision) {
  constexpr std::uint64_t exponent_bits = 0x7FFULL << 52;
  const auto power_of_two = std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) & exponent_bits);
  return with_real_type(precision, [&]<class T>(T) {
    using limits = std::numeric_limits<T>;
    return std::max<double>(power_of_two, limits::min()) * limits::epsilon();
  });
}

PointError error_of(Point value, Point reference, Point residual, Precision precision,
                    Measure measure) {
  if (is_finite(value) != is_finite(reference)) return {PointError::Kind::mismatch};
  if (!is_finite(value)) return {PointError::Kind::neither_finite};

  const double larger =
      last_place(std::max(std::abs(reference.re), std::abs(reference.im)), precision);
  const auto part_error = [&](double got, double wanted, double rest) {
    const double own = last_place(wanted, precision);
    const double unit = measure == Measure::normwise ? larger : own;
    return std::abs((got - wanted) / unit - rest * (own / unit));
  };
  const double re = part_error(value.re, reference.re, residual.re);
  const double im = part_error(value.im, reference.im, residual.im);
  const double ulps = measure == Measure::normwise ? std::hypot(re, im) : std::max(re, im);
  return {PointError::Kind::finite, std::min(ulps, std::numeric_limits<double>::max())};
}

}  // namespace argand
