// The truth's special functions, which are Arb's. ARGAND_SPECIAL(name) declares one, so that a
// sketch's own function of another of these names meets no rival.
#pragma once

#include "../special_interface.hpp"
#include "complex.hpp"

namespace argand::reference {

template <class T>
SplitReal split_real(T x) {
  const auto hi = static_cast<long double>(x);
  return {hi, __builtin_isfinite(hi) ? static_cast<long double>(x - hi) : 0};
}

template <class T>
T joined_real(SplitReal x) {
  return x.lo == 0 ? static_cast<T>(x.hi) : static_cast<T>(x.hi) + static_cast<T>(x.lo);
}

// NOLINTBEGIN(modernize-avoid-c-arrays): <array> would slow the build
template <class T>
complex<T> call_arb(const char* name, complex<T> z, T parameter) {
  if constexpr (any_big<T>) {
    const BigReal arguments[] = {z.real().bits, z.imag().bits, parameter.bits};
    complex<T> value;
    argand_big_special(name, reinterpret_cast<BigReal*>(&value), arguments);
    return value;
  } else {
    const SplitReal arguments[] = {split_real(z.real()), split_real(z.imag()),
                                   split_real(parameter)};
    SplitReal value[2];
    argand_wide_special(name, std::is_same_v<T, quad> ? 113 : 64, value, arguments);
    return {joined_real<T>(value[0]), joined_real<T>(value[1])};
  }
}
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace argand::reference

// NVRTC has accepted the sketch by now, so each function is called only in the way that it has.
#define ARGAND_SPECIAL(name)                              \
  namespace argand::reference {                           \
  template <class T, bool L, class P = int>               \
  complex<T> name(complex<T, L> z, P parameter = 0) {     \
    return call_arb(#name, complex<T>(z), T(+parameter)); \
  }                                                       \
  template <class P, class T, bool L>                     \
  complex<T> name(P parameter, complex<T, L> z) {         \
    return call_arb(#name, complex<T>(z), T(+parameter)); \
  }                                                       \
  }
