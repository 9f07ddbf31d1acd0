// The library's functions for the adapter type. Those that C has are the C library's, which
// std::complex calls too, or MPC's. The rest are their definitions.
#pragma once

#include "complex.hpp"

namespace argand::reference {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ARGAND_DECLARE(name, T, suffix, ...) \
  c_complex<T> c_##name(c_complex<T> __VA_OPT__(, c_complex<T>)) asm("c" #name suffix);

#define ARGAND_DECLARE_ALL(name, ...)                 \
  ARGAND_DECLARE(name, float, "f", __VA_ARGS__)       \
  ARGAND_DECLARE(name, double, "", __VA_ARGS__)       \
  ARGAND_DECLARE(name, long double, "l", __VA_ARGS__) \
  ARGAND_DECLARE(name, quad, "f128", __VA_ARGS__)

#define ARGAND_STANDARD(name)                       \
  ARGAND_DECLARE_ALL(name)                          \
  template <class T, bool IsLiteral>                \
  complex<T> name(complex<T, IsLiteral> z) {        \
    if constexpr (any_big<T>) {                     \
      return call_mpc(#name, z);                    \
    } else {                                        \
      return from_c<complex<T>>(c_##name(to_c(z))); \
    }                                               \
  }

// clang-format off
ARGAND_STANDARD(exp) ARGAND_STANDARD(log) ARGAND_STANDARD(sqrt) ARGAND_STANDARD(proj)
ARGAND_STANDARD(sin) ARGAND_STANDARD(cos) ARGAND_STANDARD(tan)
ARGAND_STANDARD(sinh) ARGAND_STANDARD(cosh) ARGAND_STANDARD(tanh)
ARGAND_STANDARD(asin) ARGAND_STANDARD(acos) ARGAND_STANDARD(atan)
ARGAND_STANDARD(asinh) ARGAND_STANDARD(acosh) ARGAND_STANDARD(atanh)
ARGAND_DECLARE_ALL(pow, binary)
// clang-format on

#undef ARGAND_STANDARD
#undef ARGAND_DECLARE_ALL
#undef ARGAND_DECLARE
    // NOLINTEND(bugprone-macro-parentheses)

    // Each takes complex<T, L>, as specific as the library's, so that a sketch's own template of
    // the same name ranks the same against both.
    template <class T, bool L>
    constexpr T real(complex<T, L> z) {
  return z.real();
}

template <class T, bool L>
constexpr T imag(complex<T, L> z) {
  return z.imag();
}

template <class T, bool L>
constexpr complex<T> conj(complex<T, L> z) {
  return {z.real(), -z.imag()};
}

template <class T, bool L>
constexpr T norm(complex<T, L> z) {
  return z.real() * z.real() + z.imag() * z.imag();
}

template <class T, bool L>
T abs(complex<T, L> z) {
  return ::hypot(z.real(), z.imag());
}

template <class T, bool L>
T arg(complex<T, L> z) {
  return ::atan2(z.imag(), z.real());
}

template <class T, bool L>
bool isfinite(complex<T, L> z) {
  return ::isfinite(z.real()) && ::isfinite(z.imag());
}

template <class T, bool L>
bool isinf(complex<T, L> z) {
  return ::isinf(z.real()) || ::isinf(z.imag());
}

template <class T, bool L>
bool isnan(complex<T, L> z) {
  return !isfinite(z) && !isinf(z);
}

template <class T, bool L>
complex<T> sqr(complex<T, L> z) {
  return z * z;
}

template <class T, bool L>
complex<T> reciprocal(complex<T, L> z) {
  return 1 / z;
}

template <class T, bool L>
complex<T> log2(complex<T, L> z) {
  return log(z) / ::log(T(2));
}

template <class T, bool L>
complex<T> log10(complex<T, L> z) {
  return log(z) / ::log(T(10));
}

template <class T, bool L>
complex<T> log1p(complex<T, L> z) {
  if (!(abs(z) < T(0.5))) return log(1 + z);
  // |1 + z|^2 - 1 = 2x + x^2 + y^2, without the 1 that would swallow a small z.
  const T x = z.real();
  const T y = z.imag();
  return {::log1p(2 * x + x * x + y * y) / 2, ::atan2(y, 1 + x)};
}

template <class T, bool L>
complex<T> expm1(complex<T, L> z) {
  if (!(::fabs(z.real()) < 1)) return exp(z) - 1;
  // e^x cos y - 1 = expm1(x) cos y - 2 sin^2(y/2)
  const T half_sine = ::sin(z.imag() / 2);
  return {::expm1(z.real()) * ::cos(z.imag()) - 2 * half_sine * half_sine,
          ::exp(z.real()) * ::sin(z.imag())};
}

template <class T>
complex<T> accurate_mul(complex<T> z, complex<T> w) {
  return z * w;
}

template <class T>
complex<T> fma(complex<T> z, complex<T> w, complex<T> c) {
  return z * w + c;
}

/// A literal angle, as in `cis(0.5)`, is a double, which the truth widens.
template <class T>
using angle_type = std::conditional_t<std::is_same_v<ARGAND_LITERAL_PART, double>,
                                      decltype(::sin(T())), ARGAND_LITERAL_PART>;

template <scalar T>
complex<angle_type<T>> cis(T angle) {
  return {::cos(angle_type<T>(angle)), ::sin(angle_type<T>(angle))};
}

template <scalar T, scalar U = T>
complex<angle_type<T>> polar(T modulus, U angle = U()) {
  return modulus * cis(angle_type<T>(angle));
}

template <class T, bool L, class N>
  requires std::is_integral_v<N>
complex<T> pow(complex<T, L> z, N n) {
  complex<T> power = 1;
  complex<T> square = z;
  bool started = false;
  for (N rest = n; rest != 0; rest /= 2) {
    if (rest % 2 != 0) power = started ? power * square : square;
    started = started || rest % 2 != 0;
    square *= square;
  }
  return n < N() ? 1 / power : power;
}

template <class A, class B>
  requires operands<A, B> && (!std::is_integral_v<B>)
complex<result_part<A, B>> pow(A base, B exponent) {
  using Z = complex<result_part<A, B>>;
  if (Z(exponent) == 0) return 1;
  if constexpr (any_big<result_part<A, B>>) {
    return call_mpc("pow", Z(base), Z(exponent));
  } else {
    return from_c<Z>(c_pow(to_c(Z(base)), to_c(Z(exponent))));
  }
}

}  // namespace argand::reference
