// Finite, infinite or NaN. As in C's Annex G, one infinite part makes a number infinite, even if
// the other is NaN, so every number is exactly one of the three.
#pragma once

#include "detail/bits.hpp"
#include "type.hpp"

namespace argand {

template <class T>
ARGAND_FN bool isfinite(complex<T> z) {
  return detail::is_finite(z.real()) && detail::is_finite(z.imag());
}

template <class T>
ARGAND_FN bool isinf(complex<T> z) {
  return detail::is_infinite(z.real()) || detail::is_infinite(z.imag());
}

template <class T>
ARGAND_FN bool isnan(complex<T> z) {
  return !isfinite(z) && !isinf(z);
}

/// Projection onto the Riemann sphere: every infinity becomes the one on the positive real axis.
template <class T>
ARGAND_FN complex<T> proj(complex<T> z) {
  if (!isinf(z)) return z;
  return {detail::infinity<T>(), detail::copysign(T(0), z.imag())};
}

}  // namespace argand
