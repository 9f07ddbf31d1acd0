// A number as the sum of two doubles, which has about 106 bits. The sums and products are those of
// Joldes, Muller and Popescu (2017). They have no branches, so a loop over lanes vectorises.
//
// It has only a double's range. An operation that leaves it gives a result that is not ordinary,
// and so does each that uses that result. The caller then does the work again in binary128.
#pragma once

#include <cmath>

namespace argand::shadow {

struct DoubleDouble {
  double high = 0;
  double low = 0;  ///< At most half of `high`'s last place.
};

/// An *ordinary* number is 0, or is within 2 to the power of plus or minus this, where `low` has
/// all its bits.
constexpr int ordinary_exponent = 900;
constexpr double least_ordinary = 0x1p-900;

namespace double_double {

inline DoubleDouble exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

inline DoubleDouble exact_product(double a, double b) { return {a * b, std::fma(a, b, -(a * b))}; }

/// A zero keeps the sign of `large`, which the plain operation gave it.
inline DoubleDouble normalised(double large, double small) {
  const double sum = large - (0 - small);
  return {sum, small - (sum - large)};
}

/// NaN if `size` is too small to be ordinary, though `cause` is not zero.
inline double unless_underflowed(double x, double size, double cause) {
  return std::abs(size) < (cause != 0 ? least_ordinary : 0) ? NAN : x;
}

}  // namespace double_double

inline DoubleDouble operator-(DoubleDouble x) { return {-x.high, -x.low}; }

inline DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
  using namespace double_double;
  const DoubleDouble highs = exact_sum(a.high, b.high);
  const DoubleDouble lows = exact_sum(a.low, b.low);
  const DoubleDouble most = normalised(highs.high, highs.low + lows.high);
  return normalised(most.high, most.low + lows.low);
}

/// The cross terms are not fused, so that a * b - b * a is 0, as the imaginary part of z conj(z)
/// is.
inline DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
  using namespace double_double;
  const auto [product, error] = exact_product(a.high, b.high);
  return normalised(unless_underflowed(product, product, a.high == 0 ? 0 : b.high),
                    error + (a.high * b.low + a.low * b.high));
}

inline DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
  using namespace double_double;
  const double quotient = a.high / b.high;
  const double rest = std::fma(-quotient, b.high, a.high) + std::fma(-quotient, b.low, a.low);
  const double smaller = std::abs(quotient) < std::abs(a.high) ? quotient : a.high;
  return normalised(unless_underflowed(quotient, smaller, a.high), rest / b.high);
}

inline DoubleDouble square_root(DoubleDouble x) {
  using namespace double_double;
  const double root = std::sqrt(x.high);
  const double rest = std::fma(-root, root, x.high) + x.low;
  return normalised(unless_underflowed(root, x.high, x.high), rest / (root == 0 ? 1 : 2 * root));
}

}  // namespace argand::shadow
