// The angle of a point: the nearest axis or diagonal, plus atan t for |t| <= 1/2.
#pragma once

#include "bits.hpp"
#include "coefficients.hpp"
#include "pair.hpp"

namespace argand::detail {

/// atan2(y, x), from 0 to pi, for y >= 0 where the larger of |x| and y is safe.
template <class T>
ARGAND_FN units_and_rest<T> upper_angle(T x, T y) {
  // Fold the point into the first octant. Each of the two reflections reverses the angle's sense.
  const bool steep = y > abs(x);
  const auto [a, b] = sort(y, abs(x));
  const T side = copysign(T(1), x);
  const T sense = select(steep, -side, side);

  // Nearer the diagonal, atan(b/a) = pi/4 + atan((b - a)/(a + b)), and b - a is exact.
  const T diagonal = select(b + b > a, T(1), T(0));
  const T octants = fma(sense, diagonal - select(steep, T(0), T(2)), T(2));
  const T n = mul(sense, fma(-diagonal, a, b));
  const T d = fma(diagonal, b, a);

  constexpr T quarter_pi = constants<T>::half_pi / 2;
  constexpr T quarter_pi_lo = constants<T>::half_pi_lo / 2;
  const T r = inverse(d);
  const T t = mul(n, r);
  const T t2 = mul(t, t);
  // fma(-t, d, n) is what the division left over.
  const T corrections = fma(fma(-t, d, n), r, mul(octants, quarter_pi_lo));
  return {octants, quarter_pi, t, fma(mul(t, t2), atan_polynomial(t2), corrections)};
}

}  // namespace argand::detail
