// The elementary functions, by their textbook formulas.
#pragma once

#include "type.hpp"

#ifdef __CUDA_ARCH__
#define ARGAND_REAL(name) ::name
#else
#define ARGAND_REAL(name) __builtin_##name
#endif

namespace argand {
template <class T>
ARGAND_FN bool isfinite(complex<T> z) {
  return z.real() * 0 == 0 && z.imag() * 0 == 0;
}
template <class T>
ARGAND_FN bool isinf(complex<T> z) {
  return 1 / z.real() == 0 || 1 / z.imag() == 0;
}
template <class T>
ARGAND_FN bool isnan(complex<T> z) {
  return !isfinite(z) && !isinf(z);
}
template <class T>
ARGAND_FN T norm(complex<T> z) {
  return z.real() * z.real() + z.imag() * z.imag();
}
template <class T>
ARGAND_FN T abs(complex<T> z) {
  return T(ARGAND_REAL(hypot)(double(z.real()), double(z.imag())));
}
template <class T>
ARGAND_FN T arg(complex<T> z) {
  return T(ARGAND_REAL(atan2)(double(z.imag()), double(z.real())));
}
template <class T>
ARGAND_FN complex<T> proj(complex<T> z) {
  return isinf(z) ? complex<T>(abs(z), detail::copysign(T(0), z.imag())) : z;
}
template <class T>
ARGAND_FN complex<T> cis(T t) {
  return {T(ARGAND_REAL(cos)(double(t))), T(ARGAND_REAL(sin)(double(t)))};
}
template <class T>
ARGAND_FN complex<T> polar(T r, detail::same_as<T> t = 0) {
  return r * cis(t);
}
template <class T>
ARGAND_FN complex<T> detail::divide(complex<T> z, complex<T> w) {
  return z * conj(w) / norm(w);
}
template <class T>
ARGAND_FN complex<T> detail::divide(T x, complex<T> w) {
  return x * conj(w) / norm(w);
}
template <class T>
ARGAND_FN complex<T> reciprocal(complex<T> z) {
  return 1 / z;
}
template <class T>
ARGAND_FN complex<T> sqr(complex<T> z) {
  return z * z;
}
template <class T>
ARGAND_FN complex<T> accurate_mul(complex<T> z, complex<T> w) {
  return z * w;
}
template <class T>
ARGAND_FN complex<T> fma(complex<T> z, complex<T> w, complex<T> c) {
  return z * w + c;
}
template <class T>
ARGAND_FN complex<T> exp(complex<T> z) {
  return polar(T(ARGAND_REAL(exp)(double(z.real()))), z.imag());
}
template <class T>
ARGAND_FN complex<T> expm1(complex<T> z) {
  return exp(z) - 1;
}
template <class T>
ARGAND_FN complex<T> log(complex<T> z) {
  return {T(ARGAND_REAL(log)(double(abs(z)))), arg(z)};
}
template <class T>
ARGAND_FN complex<T> log1p(complex<T> z) {
  return log(z + 1);
}
template <class T>
ARGAND_FN complex<T> log2(complex<T> z) {
  return log(z) * T(1.4426950408889634);
}
template <class T>
ARGAND_FN complex<T> log10(complex<T> z) {
  return log(z) * T(0.4342944819032518);
}
template <class T>
ARGAND_FN complex<T> sqrt(complex<T> z) {
  return polar(detail::sqrt(abs(z)), arg(z) / 2);
}
template <class T>
ARGAND_FN complex<T> pow(complex<T> z, complex<T> w) {
  return w == 0 ? 1 : exp(w * log(z));
}
template <class T>
ARGAND_FN complex<T> pow(complex<T> z, detail::same_as<T> x) {
  return pow(z, complex<T>(x));
}
template <class T>
ARGAND_FN complex<T> pow(detail::same_as<T> x, complex<T> w) {
  return pow(complex<T>(x), w);
}
template <class T, class N, detail::if_integer<N> = 0>
ARGAND_FN complex<T> pow(complex<T> z, N n) {
  complex<T> p = 1;
  for (N m = n; m != 0; m /= 2, z *= z)
    if (m % 2 != 0) p *= z;
  return n < 1 ? 1 / p : p;
}
template <class T>
ARGAND_FN complex<T> sinh(complex<T> z) {
  return (exp(z) - exp(-z)) / 2;
}
template <class T>
ARGAND_FN complex<T> cosh(complex<T> z) {
  return (exp(z) + exp(-z)) / 2;
}
template <class T>
ARGAND_FN complex<T> tanh(complex<T> z) {
  return sinh(z) / cosh(z);
}
template <class T>
ARGAND_FN complex<T> asinh(complex<T> z) {
  return log(z + sqrt(z * z + 1));
}
template <class T>
ARGAND_FN complex<T> acosh(complex<T> z) {
  return log(z + sqrt(z + 1) * sqrt(z - 1));
}
template <class T>
ARGAND_FN complex<T> atanh(complex<T> z) {
  return (log(1 + z) - log(1 - z)) / 2;
}
template <class T>
ARGAND_FN complex<T> sin(complex<T> z) {
  return complex<T>(0, -1) * sinh(complex<T>(0, 1) * z);
}
template <class T>
ARGAND_FN complex<T> cos(complex<T> z) {
  return cosh(complex<T>(0, 1) * z);
}
template <class T>
ARGAND_FN complex<T> tan(complex<T> z) {
  return complex<T>(0, -1) * tanh(complex<T>(0, 1) * z);
}
template <class T>
ARGAND_FN complex<T> asin(complex<T> z) {
  return complex<T>(0, -1) * asinh(complex<T>(0, 1) * z);
}
template <class T>
ARGAND_FN complex<T> acos(complex<T> z) {
  return T(1.5707963267948966) - asin(z);
}
template <class T>
ARGAND_FN complex<T> atan(complex<T> z) {
  return complex<T>(0, -1) * atanh(complex<T>(0, 1) * z);
}
}  // namespace argand
