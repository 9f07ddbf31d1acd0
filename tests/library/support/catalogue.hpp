// Every function of the library, under one signature. This header also goes through NVRTC.
#pragma once

#include <argand/complex.hpp>

// X(name, expression in z and w). A real argument is a real part; a real result has no imaginary
// one.
#define ARGAND_FUNCTIONS(X)                      \
  X(mul, (z * w))                                \
  X(accurate_mul, accurate_mul(z, w))            \
  X(fma, fma(z, w, conj(z)))                     \
  X(sqr, sqr(z))                                 \
  X(div, z / w)                                  \
  X(real_div, w.real() / z)                      \
  X(reciprocal, reciprocal(z))                   \
  X(norm, norm(z))                               \
  X(abs, abs(z))                                 \
  X(arg, arg(z))                                 \
  X(cis, argand::cis(z.imag()))                  \
  X(polar, argand::polar(z.real(), z.imag()))    \
  X(sqrt, sqrt(z))                               \
  X(exp, exp(z))                                 \
  X(expm1, expm1(z))                             \
  X(log, log(z))                                 \
  X(log2, log2(z))                               \
  X(log10, log10(z))                             \
  X(log1p, log1p(z))                             \
  X(pow, pow(z, w))                              \
  X(pow_real, pow(z, w.real()))                  \
  X(real_pow, pow(z.real(), w))                  \
  X(pow_int, pow(z, static_cast<int>(w.real()))) \
  X(sin, sin(z))                                 \
  X(cos, cos(z))                                 \
  X(tan, tan(z))                                 \
  X(sinh, sinh(z))                               \
  X(cosh, cosh(z))                               \
  X(tanh, tanh(z))                               \
  X(asin, asin(z))                               \
  X(acos, acos(z))                               \
  X(atan, atan(z))                               \
  X(asinh, asinh(z))                             \
  X(acosh, acosh(z))                             \
  X(atanh, atanh(z))

// These have no error bound of their own, but must give the same bits everywhere. In most of them a
// product meets the next operator, where a compiler would like to fuse the two.
#define ARGAND_EXPRESSIONS(X)          \
  X(proj, proj(z))                     \
  X(scale_add, (z * w.real()) + w)     \
  X(halve_subtract, w - z / 2)         \
  X(half_add, (z * 0.5) + w)           \
  X(mul_add, (z * w) + z)              \
  X(sqr_add, sqr(z) + w)               \
  X(reciprocal_add, reciprocal(z) + w) \
  X(polar_add, argand::polar(z.real(), z.imag()) + w)

namespace library_test {

enum class function {
#define ARGAND_ENUMERATOR(name, expression) name,
  ARGAND_FUNCTIONS(ARGAND_ENUMERATOR) ARGAND_EXPRESSIONS(ARGAND_ENUMERATOR)
#undef ARGAND_ENUMERATOR
};

template <class T>
struct arguments {
  argand::complex<T> z;
  argand::complex<T> w;
};

template <function F>
struct tag {};

// C may also be a peer's type, in the benchmarks.
#define ARGAND_APPLY(name, expression)                                \
  template <class C>                                                  \
  ARGAND_FN C apply(tag<function::name>, C z, [[maybe_unused]] C w) { \
    return C(expression);                                             \
  }
ARGAND_FUNCTIONS(ARGAND_APPLY)
ARGAND_EXPRESSIONS(ARGAND_APPLY)
#undef ARGAND_APPLY

template <class T>
ARGAND_FN argand::complex<T> evaluate_inline(function f, argand::complex<T> z,
                                             argand::complex<T> w) {
  switch (f) {
#define ARGAND_CASE(name, expression) \
  case function::name: return apply(tag<function::name>{}, z, w);
    ARGAND_FUNCTIONS(ARGAND_CASE)
    ARGAND_EXPRESSIONS(ARGAND_CASE)
#undef ARGAND_CASE
  }
  return {};
}

}  // namespace library_test
