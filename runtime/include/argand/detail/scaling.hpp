// Taking exponents out of numbers and putting them back, so that the paths for extreme inputs can
// work on numbers near one.
#pragma once

#include "../type.hpp"
#include "bits.hpp"
#include "pair.hpp"

namespace argand::detail {

template <class T>
ARGAND_FN T larger(T a, T b) {
  return a > b ? a : b;
}

template <class T>
ARGAND_FN T smaller(T a, T b) {
  return a < b ? a : b;
}

/// x 2^n. Any n will do, if x is within a few dozen binades of one.
template <class T>
ARGAND_FN T scale(T x, int n) {
  constexpr int limit = 2 * (format<T>::max_exponent - 1);
  n = smaller(larger(n, -limit), limit);
  return mul(mul(x, power_of_two<T>(n >> 1)), power_of_two<T>(n - (n >> 1)));
}

template <class T>
ARGAND_FN complex<T> scale(complex<T> z, int n) {
  return {scale(z.real(), n), scale(z.imag(), n)};
}

/// The number mantissa 2^exponent, which neither overflows nor underflows.
template <class Mantissa>
struct wide {
  Mantissa mantissa;
  int exponent;
};

/// x with its exponent taken out. The mantissa is from 2 to 4, or less for a subnormal x. Zero gets
/// an exponent below that of any product, and infinity and NaN stay as they are.
template <class T>
ARGAND_FN wide<T> widen(T x) {
  constexpr int bias = format<T>::max_exponent;
  const int field = static_cast<int>((top(x) & ~sign_bit) >> format<T>::exponent_shift);
  const int exponent = smaller(larger(field, 1), 2 * bias) - bias - 1;
  return {mul(x, power_of_two<T>(-exponent)), x == 0 ? -8 * bias : exponent};
}

/// A finite z with an even exponent taken out, which leaves its squares safe unless it is zero.
template <class T>
ARGAND_FN wide<complex<T>> widen(complex<T> z) {
  const int exponent = widen(larger(abs(z.real()), abs(z.imag()))).exponent & ~1;
  return {scale(z, -exponent), exponent};
}

/// a 2^-shift, for shift >= 0. It stops where it no longer counts beside another mantissa, even in
/// a product of two subnormal numbers.
template <class T>
ARGAND_FN T shifted_down(T a, int shift) {
  return mul(a, power_of_two<T>(-smaller(shift, 4 * format<T>::precision)));
}

/// sum_of_products over the whole range.
template <class T>
ARGAND_FN wide<T> wide_sum_of_products(wide<T> a, wide<T> b, wide<T> c, wide<T> d) {
  const int first = a.exponent + b.exponent;
  const int second = c.exponent + d.exponent;
  const int exponent = larger(first, second);
  return {sum_of_products(shifted_down(a.mantissa, exponent - first), b.mantissa,
                          shifted_down(c.mantissa, exponent - second), d.mantissa),
          exponent};
}

/// The direction of an infinite z: an infinite part becomes 1 and any other 0, with its sign.
template <class T>
ARGAND_FN complex<T> direction_of_infinity(complex<T> z) {
  return {copysign(is_infinite(z.real()) ? T(1) : T(0), z.real()),
          copysign(is_infinite(z.imag()) ? T(1) : T(0), z.imag())};
}

}  // namespace argand::detail
