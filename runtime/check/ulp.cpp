#include "check/ulp.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace argand {
namespace {

/// For two values that aren't finite. As in C, one infinite part makes the whole an infinity, so
/// its other part may be lost. But no infinite part may face NaN or the opposite sign.
bool fail_alike(Point a, Point b) {
  const auto clash = [](double x, double y) {
    return !std::isfinite(x) && !std::isfinite(y) && x != y && (std::isinf(x) || std::isinf(y));
  };
  if (clash(a.re, b.re) || clash(a.im, b.im)) return false;
  const bool has_infinity = std::ranges::any_of(std::array{a.re, a.im, b.re, b.im},
                                                [](double x) { return std::isinf(x); });
  return !has_infinity || (std::isinf(a.re) && a.re == b.re) || (std::isinf(a.im) && a.im == b.im);
}

}  // namespace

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
  if (!is_finite(value)) {
    return {fail_alike(value, reference) ? PointError::Kind::neither_finite
                                         : PointError::Kind::mismatch};
  }

  const double larger = last_place(larger_part(reference), precision);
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
