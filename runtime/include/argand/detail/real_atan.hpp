// The angle of a point, as a pair: the nearest axis or diagonal, plus atan t for |t| <= 1/2.
#pragma once

#include "bits.hpp"
#include "coefficients.hpp"
#include "pair.hpp"

namespace argand::detail {

/// atan2(y, x), from 0 to pi, for y >= 0 where the larger of |x| and y is safe.
template <class T>
ARGAND_FN pair<T> upper_angle(T x, T y) {
  const bool steep = y > abs(x);
  const T a = select(steep, y, abs(x));
  const T b = select(steep, abs(x), y);

  // Nearer the diagonal, atan(b/a) = pi/4 + atan((b - a)/(a + b)), and b - a is exact.
  const T diagonal = select(b + b > a, T(1), T(0));
  const T n = fma(-diagonal, a, b);
  const T d = fma(diagonal, b, a);
  const T d_lo = fma(diagonal, b, a - d);
  const T r = inverse(d);
  const T t = mul(n, r);
  const T t_lo = mul(fma(-t, d_lo, fma(-t, d, n)), r);
  const T t2 = mul(t, t);
  const T rest = fma(t2, fma(t, atan_polynomial(t2), -t_lo), t_lo);

  // Each of the two reflections, in the diagonal and in the imaginary axis, reverses the angle.
  const T sense = copysign(T(1), select(steep, -x, x));
  const T axis = select(steep, T(2), select(is_negative(x), T(4), T(0)));
  const T octants = fma(sense, diagonal, axis);
  constexpr T quarter_pi = constants<T>::half_pi / 2;
  constexpr T quarter_pi_lo = constants<T>::half_pi_lo / 2;
  const T signed_t = mul(sense, t);
  const T hi = fma(octants, quarter_pi, signed_t);
  const T hi_error = fma(octants, quarter_pi, -hi) + signed_t;
  return {hi, fma(sense, rest, fma(octants, quarter_pi_lo, hi_error))};
}

}  // namespace argand::detail
