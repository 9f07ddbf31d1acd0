// tanh, and through a quarter turn, tan:
//
//   tanh z = (sinh x cosh x + i sin y cos y) / (sinh^2 x + cos^2 y)
//
// Nothing cancels in this form, even beside a pole. But each component has four factors, whose
// rounding errors would add up to 7 ULP, so the factors are kept as pairs.
#pragma once

#include "detail/real_exp.hpp"
#include "detail/real_sin_cos.hpp"
#include "type.hpp"

namespace argand {
namespace detail {

/// Whether 1 / sinh^2 x is safe. Long before it isn't, the real part of tanh has reached 1.
template <class T>
ARGAND_FN bool tanh_is_safe(T x) {
  return top(abs(x)) < top(T(is_same<T, float> ? 32 : 320));
}

/// For a large x, and for an angle that was not finite.
template <class T>
ARGAND_RARE complex<T> tanh_extreme(T x, T sin_times_cos) {
  const T one = copysign(T(1), x);
  if (is_nan(x)) return {x, sin_times_cos == 0 ? sin_times_cos : x};
  if (is_nan(sin_times_cos)) {
    return is_infinite(x) ? complex<T>(one) : complex<T>(x == 0 ? x : sin_times_cos, sin_times_cos);
  }
  exponential<T> e = real_exp(clamp_exponent(mul(abs(x), T(-2))));
  e.k += 2;
  return {one, e.times_in_steps(sin_times_cos)};
}

/// 1 / (a^2 + b^2), for normalized a and b.
template <class T>
ARGAND_FN pair<T> inverse_sum_of_squares(pair<T> a, pair<T> b) {
  const pair<T> a2 = exact_product(a.hi, a.hi);
  const T sum = fma(b.hi, b.hi, a2.hi);
  return pair_inverse(sum, fma(T(2), fma(a.hi, a.lo, mul(b.hi, b.lo)), a2.lo));
}

template <class T>
ARGAND_FN complex<T> hyperbolic_tangent(complex<T> z) {
  const T x = z.real();
  const reduced_angle<T> angle = reduce_angle(z.imag());
  const sin_cos_terms<T> terms = expand(angle);
  const pair<T> sin_r = terms.sin_pair();
  const pair<T> cos_r = terms.cos_pair();
  const T sin_times_cos =
      flip_sign(copysign(rounded_product(sin_r, cos_r), sin_r.hi), angle.quadrant << 31);
  if (!tanh_is_safe(x) || !is_finite(z.imag())) return tanh_extreme(x, sin_times_cos);

  const sinh_and_cosh<T> h = sinh_cosh(abs(x));
  const pair<T> sinh_x = normalized(h.sinh);
  const bool odd = (angle.quadrant & 1) != 0;
  const pair<T> cos_y{select(odd, sin_r.hi, cos_r.hi), select(odd, sin_r.lo, cos_r.lo)};
  const pair<T> r = inverse_sum_of_squares(sinh_x, cos_y);
  const T sinh_times_cosh = rounded_product(normalized(h.cosh), sinh_x);
  return {copysign(divided(sinh_times_cosh, r), x),
          copysign(divided(sin_times_cos, r), sin_times_cos)};
}

}  // namespace detail

/// At most 4 ULP per component.
template <class T>
ARGAND_FN complex<T> tanh(complex<T> z) {
  return detail::hyperbolic_tangent(z);
}

/// At most 4 ULP per component.
template <class T>
ARGAND_FN complex<T> tan(complex<T> z) {
  return detail::swap_parts(tanh(detail::swap_parts(z)));
}

}  // namespace argand
