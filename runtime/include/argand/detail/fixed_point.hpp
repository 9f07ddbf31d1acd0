// Fixed-point arithmetic on many digits, for the one cancellation that pairs cannot follow: the
// real part of expm1. The point follows the first digit, and every operation truncates.
#pragma once

#include "turns.hpp"

namespace argand::detail {

/// For 0 <= x < 2^32.
template <int Count, class T>
ARGAND_FN digits<Count> to_fixed(T x) {
  digits<Count> a;
  for (uint32& digit : a.at) {
    digit = static_cast<uint32>(x);
    x = mul(x - T(digit), T(0x1p32));
  }
  return a;
}

/// A negative difference comes out in two's complement.
template <int Count>
ARGAND_FN digits<Count> operator-(digits<Count> a, const digits<Count>& b) {
  uint64 borrow = 0;
  for (int i = Count - 1; i >= 0; --i) {
    const uint64 difference = uint64{a.at[i]} - b.at[i] - borrow;
    a.at[i] = static_cast<uint32>(difference);
    borrow = difference >> 63;
  }
  return a;
}

template <int Count>
ARGAND_FN digits<Count> operator*(const digits<Count>& a, const digits<Count>& b) {
  // Horner's rule over the digits of a: shift one place down, and add the next digit times b.
  digits<Count + 1> sum{};
  for (int i = Count - 1; i >= 0; --i) {
    uint64 carry = 0;
    for (int j = Count - 1; j >= 0; --j) {
      carry += uint64{a.at[i]} * b.at[j] + sum.at[j];
      sum.at[j + 1] = static_cast<uint32>(carry);
      carry >>= 32;
    }
    sum.at[0] = static_cast<uint32>(carry);
  }
  digits<Count> p;
  for (int i = 0; i < Count; ++i) p.at[i] = sum.at[i + 1];
  return p;
}

/// For n < 2^16. Going half a digit at a time avoids 64-bit division, which a GPU lacks.
template <int Count>
ARGAND_FN digits<Count> operator/(digits<Count> a, uint32 n) {
  uint32 remainder = 0;
  for (uint32& digit : a.at) {
    const uint32 upper = remainder << 16 | digit >> 16;
    const uint32 lower = (upper % n) << 16 | (digit & 0xffff);
    digit = (upper / n) << 16 | lower / n;
    remainder = lower % n;
  }
  return a;
}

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

}  // namespace argand::detail
