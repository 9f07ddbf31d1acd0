// e^z - 1 = ((e^x - 1) cos y - (1 - cos y)) + i e^x sin y.
//
// Along the curve e^x cos y = 1 the two terms of the real part cancel, by up to twice as many
// digits as x has. Beside that curve the real part is found again in fixed point: first with a few
// digits and, if those cancel too, with enough for any input.
#pragma once

#include "detail/fixed_point.hpp"
#include "exp.hpp"

namespace argand {
namespace detail {

/// e^-x, for 0 <= x < 64: the Taylor series of x / 2^10, squared ten times.
template <int Count, class T>
ARGAND_FN digits<Count> fixed_exp_negative(T x) {
  const digits<Count> one{{1}};
  const digits<Count> small = to_fixed<Count>(mul(x, T(0x1p-10)));
  digits<Count> sum = one;
  for (uint32 n = 4 * Count; n > 0; --n) sum = one - small * sum / n;
  for (int i = 0; i < 10; ++i) sum = sum * sum;
  return sum;
}

/// cos y, where that is positive.
template <int Count, class T>
ARGAND_FN digits<Count> fixed_cos(T y) {
  const digits<Count - 1> fraction = fraction_of_turn<Count - 1>(y);
  const uint32 mirror = fraction.at[0] < sign_bit ? 0 : ~0U;
  digits<Count> turns{};
  digits<Count> two_pi;
  for (int i = 1; i < Count; ++i) turns.at[i] = fraction.at[i - 1] ^ mirror;
  for (int i = 0; i < Count; ++i) two_pi.at[i] = two_pi_digit<uint32>(i);
  const digits<Count> angle = turns * two_pi;
  const digits<Count> square = angle * angle;
  const digits<Count> one{{1}};
  digits<Count> sum = one;
  for (uint32 n = 7 * Count + Count % 2; n > 0; n -= 2) sum = one - square * sum / (n * (n - 1));
  return sum;
}

/// (cos y - e^-x) 2^64. All but the last 16 bits of the digits are right.
template <int Count, class T>
ARGAND_RARE T gap_from_curve(T x, T y) {
  return value(to_pair(fixed_cos<Count>(y) - fixed_exp_negative<Count>(x), T(0x1p64)));
}

/// e^x cos y - 1, for x > 0 and cos y > 0.
template <class T>
ARGAND_RARE T expm1_beside_curve(T x, T y) {
  constexpr int p = format<T>::precision;
  if (abs(y) < power_of_two<T>(-p - 4)) {
    // The second term counts only where the first is zero, and is then -y^4/12.
    return fma(mul(x, x), T(-1.0 / 3), fma(mul(y, T(-0.5)), y, x));
  }
  constexpr int few = is_same<T, float> ? 3 : 4;
  constexpr int enough = is_same<T, float> ? 6 : 11;
  T gap = gap_from_curve<few>(x, y);
  if (abs(gap) < power_of_two<T>(64 - 32 * (few - 1) + 16 + p + 2))
    gap = gap_from_curve<enough>(x, y);
  return mul(real_exp(x).times(gap), T(0x1p-64));
}

/// cos y, and 1 - cos y to the same relative precision.
template <class T>
struct cos_and_versine {
  pair<T> cos;
  pair<T> versine;
};

template <class T>
ARGAND_FN cos_and_versine<T> cos_versine(reduced_angle<T> angle) {
  const sin_cos_terms<T> terms = expand(angle);
  const pair<T> size = (angle.quadrant & 1) != 0 ? terms.sin_pair() : terms.cos_pair();
  const uint32 sign = (angle.quadrant + 1) << 30;
  const pair<T> cos_y{flip_sign(size.hi, sign), flip_sign(size.lo, sign)};
  if (angle.quadrant % 4 == 0) {
    const pair<T> half_square = exact_product(terms.r, mul(terms.r, T(0.5)));
    return {cos_y, {half_square.hi, fma(-terms.r, terms.cos_surplus, half_square.lo)}};
  }
  const pair<T> difference = ordered_sum(T(1), -cos_y.hi);
  return {cos_y, {difference.hi, difference.lo - cos_y.lo}};
}

/// e^x cos y - 1, for a moderate x and a finite y.
template <class T>
ARGAND_FN T expm1_real_part(T x, T y, reduced_angle<T> angle) {
  const reduced_exponent<T> reduced = reduce_exponent(x);
  const pair<T> fraction = expm1_reduced(reduced.r);
  const T two_to_k = power_of_two<T>(reduced.k);
  const pair<T> whole = exact_sum(two_to_k, T(-1));
  const pair<T> sum = ordered_sum(whole.hi, mul(two_to_k, fraction.hi));
  const pair<T> expm1_x = ordered_sum(sum.hi, fma(two_to_k, fraction.lo, sum.lo + whole.lo));

  const auto [cos_y, versine] = cos_versine(angle);
  const pair<T> first = pair_product(expm1_x, cos_y);
  const pair<T> difference = exact_sum(first.hi, -versine.hi);
  const T re = difference.hi + (difference.lo + (first.lo - versine.lo));
  const bool cancels = first.hi > 0 && x > 0 && abs(re) < mul(versine.hi, T(0.75));
  return cancels ? expm1_beside_curve(x, y) : re;
}

}  // namespace detail

/// e^z - 1, without losing the digits of a small z. At most 3 ULP per component.
template <class T>
ARGAND_FN complex<T> expm1(complex<T> z) {
  if (z == T(0)) return z;
  const complex<T> e = exp(z);
  if (!detail::is_moderate_exponent(z.real()) || !detail::is_finite(z.imag())) return e - T(1);
  return {detail::expm1_real_part(z.real(), z.imag(), detail::reduce_angle(z.imag())), e.imag()};
}

}  // namespace argand
