// Division: (a + ib)/(c + id) = ((ac + bd) + i(bc - ad)) / (c^2 + d^2).
//
// Counting in u, half an ULP of 1: Kahan's method gives each numerator within 2u, the denominator
// is within u, and the quotient is rounded once. That makes 3.5 ULP per component at worst.
#pragma once

#include "classify.hpp"
#include "detail/pair.hpp"
#include "detail/scaling.hpp"

namespace argand {
namespace detail {

/// Whether any quotient of two of these numbers is safe. `&` makes it one branch and not several.
template <class T, class... Others>
ARGAND_FN bool divide_safely(T x, Others... others) {
  constexpr int limit = format<T>::max_exponent / 2 - 3;
  return (int{within(x, -limit, limit)} & ... & int{within(others, -limit, limit)}) != 0;
}

/// The same formula, with the exponents kept apart.
template <class T>
ARGAND_RARE complex<T> divide_extreme(complex<T> z, complex<T> w) {
  if (w == T(0)) return z * copysign(infinity<T>(), w.real());
  // Infinities are divided as directions. The size comes back at the end: infinite, zero or NaN.
  T size = 1;
  if (isinf(z)) {
    z = direction_of_infinity(z);
    size = infinity<T>();
  }
  if (isinf(w)) {
    w = direction_of_infinity(w);
    size = mul(size, T(0));
  }
  const wide<T> a = widen(z.real());
  const wide<T> b = widen(z.imag());
  const wide<T> c = widen(w.real());
  const wide<T> d = widen(w.imag());
  const wide<T> re = wide_sum_of_products(a, c, b, d);
  const wide<T> im = wide_sum_of_products(b, c, {-a.mantissa, a.exponent}, d);
  const int exponent = larger(c.exponent, d.exponent);
  const T c_shifted = shifted_down(c.mantissa, exponent - c.exponent);
  const T d_shifted = shifted_down(d.mantissa, exponent - d.exponent);
  const pair<T> d2 = exact_product(d_shifted, d_shifted);
  const pair<T> r = pair_inverse(fma(c_shifted, c_shifted, d2.hi), d2.lo);
  const T re_part = copysign(divided(re.mantissa, r), re.mantissa);
  const T im_part = copysign(divided(im.mantissa, r), im.mantissa);
  return {scale(mul(re_part, size), re.exponent - 2 * exponent),
          scale(mul(im_part, size), im.exponent - 2 * exponent)};
}

template <class T>
ARGAND_FN complex<T> divide(complex<T> z, complex<T> w) {
  const T re = sum_of_products(z.real(), w.real(), z.imag(), w.imag());
  const T im = sum_of_products(z.imag(), w.real(), -z.real(), w.imag());
  const pair<T> d2 = exact_product(w.imag(), w.imag());
  const T norm = fma(w.real(), w.real(), d2.hi);
  if (!divide_safely(re, im, norm)) return divide_extreme(z, w);
  const pair<T> r = pair_inverse(norm, d2.lo);
  return {divided(re, r), divided(im, r)};
}

/// A real numerator has no zero imaginary part to add, so the signs are those of x conj(w).
template <class T>
ARGAND_FN complex<T> divide(T x, complex<T> w) {
  const pair<T> d2 = exact_product(w.imag(), w.imag());
  const T norm = fma(w.real(), w.real(), d2.hi);
  if (!divide_safely(x, norm)) {
    const complex<T> q = divide_extreme(complex<T>(x), w);
    return {copysign(q.real(), flip_sign(w.real(), top(x))),
            -copysign(q.imag(), flip_sign(w.imag(), top(x)))};
  }
  return conj(w) * divided(x, pair_inverse(norm, d2.lo));
}

}  // namespace detail

/// 1/z, at most 3 ULP per component.
template <class T>
ARGAND_FN complex<T> reciprocal(complex<T> z) {
  return detail::divide(T(1), z);
}

}  // namespace argand
