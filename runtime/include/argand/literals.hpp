// The imaginary literal: 2_i and 0.5_i.
#pragma once

#include "type.hpp"

namespace argand {

/// The type of `2_i` and of `1 + 2_i`. It is a complex<double> that, like the scalar in `z * 0.5`,
/// takes the precision of a float operand instead of widening it.
struct complex_literal : complex<double> {
  ARGAND_FN constexpr explicit complex_literal(complex<double> z) : complex<double>(z) {}
};

namespace detail {

/// The result of an operator that has a literal on one side and an Other on the other.
template <class Other, class = int>
struct beside_literal {};
template <class N>
struct beside_literal<N, enable_if<is_integer<N>>> {
  using result = complex_literal;
};
template <>
struct beside_literal<double> : beside_literal<int> {};
template <>
struct beside_literal<complex_literal> {
  using result = complex_literal;
};
template <>
struct beside_literal<float> {
  using result = complex<float>;
};
template <>
struct beside_literal<complex<float>> {
  using result = complex<float>;
};

template <class A, class B>
struct with_literal {};
template <class B>
struct with_literal<complex_literal, B> : beside_literal<B> {};
template <class A>
struct with_literal<A, complex_literal> : beside_literal<A> {};
template <>
struct with_literal<complex_literal, complex_literal> : beside_literal<complex_literal> {};

template <class A, class B>
using literal_result = typename with_literal<A, B>::result;

/// An operand, brought to the precision of the result R.
template <class R, class A, class T = same_as<typename R::value_type>>
ARGAND_FN constexpr auto operand_of(A a) {
  if constexpr (is_same<A, complex_literal> || is_same<A, complex<float>>) {
    return complex<T>(T(a.real()), T(a.imag()));
  } else {
    return T(a);
  }
}

}  // namespace detail

ARGAND_FN constexpr complex_literal operator+(complex_literal z) { return z; }
ARGAND_FN constexpr complex_literal operator-(complex_literal z) {
  return complex_literal({-z.real(), -z.imag()});
}

template <class A, class B, class R = detail::literal_result<A, B>>
ARGAND_FN constexpr R operator+(A a, B b) {
  return R(detail::operand_of<R>(a) + detail::operand_of<R>(b));
}

template <class A, class B, class R = detail::literal_result<A, B>>
ARGAND_FN constexpr R operator-(A a, B b) {
  return R(detail::operand_of<R>(a) - detail::operand_of<R>(b));
}

template <class A, class B, class R = detail::literal_result<A, B>>
ARGAND_FN constexpr R operator*(A a, B b) {
  return R(detail::operand_of<R>(a) * detail::operand_of<R>(b));
}

template <class A, class B, class R = detail::literal_result<A, B>>
ARGAND_FN constexpr R operator/(A a, B b) {
  return R(detail::operand_of<R>(a) / detail::operand_of<R>(b));
}

template <class A, class B, class R = detail::literal_result<A, B>>
ARGAND_FN constexpr bool operator==(A a, B b) {
  return detail::operand_of<R>(a) == detail::operand_of<R>(b);
}

template <class A, class B, class R = detail::literal_result<A, B>>
ARGAND_FN constexpr bool operator!=(A a, B b) {
  return !(a == b);
}

inline namespace literals {

ARGAND_FN constexpr complex_literal operator""_i(long double y) {
  return complex_literal({0, static_cast<double>(y)});
}
ARGAND_FN constexpr complex_literal operator""_i(unsigned long long y) {
  return complex_literal({0, static_cast<double>(y)});
}

}  // namespace literals
}  // namespace argand
