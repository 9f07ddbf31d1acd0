// The usual operators for cuFloatComplex and cuDoubleComplex, for code that must keep those types.
// Between two complex values each is the cuComplex.h call, with its speed and its rounding. A
// scalar takes the precision of the complex operand.
#pragma once

#include <cuComplex.h>

#include "detail/config.hpp"

namespace argand::detail {

/// cuComplex.h under one set of names.
template <class C>
struct cu {};

template <>
struct cu<cuFloatComplex> {
  using type = cuFloatComplex;
  using real = float;
  static ARGAND_FN type add(type z, type w) { return cuCaddf(z, w); }
  static ARGAND_FN type sub(type z, type w) { return cuCsubf(z, w); }
  static ARGAND_FN type mul(type z, type w) { return cuCmulf(z, w); }
  static ARGAND_FN type div(type z, type w) { return cuCdivf(z, w); }
};

template <>
struct cu<cuDoubleComplex> {
  using type = cuDoubleComplex;
  using real = double;
  static ARGAND_FN type add(type z, type w) { return cuCadd(z, w); }
  static ARGAND_FN type sub(type z, type w) { return cuCsub(z, w); }
  static ARGAND_FN type mul(type z, type w) { return cuCmul(z, w); }
  static ARGAND_FN type div(type z, type w) { return cuCdiv(z, w); }
};

template <class C>
using cu_real = typename cu<C>::real;

}  // namespace argand::detail

// The operators are global, as the types are. Being templates, they match those two types exactly
// and never compete for a type that merely converts to one.

template <class C, class = argand::detail::cu_real<C>>
ARGAND_FN C operator+(C z) {
  return z;
}

template <class C, class = argand::detail::cu_real<C>>
ARGAND_FN C operator-(C z) {
  return {-z.x, -z.y};
}

template <class C, class = argand::detail::cu_real<C>>
ARGAND_FN C operator+(C z, C w) {
  return argand::detail::cu<C>::add(z, w);
}

template <class C>
ARGAND_FN C operator+(C z, argand::detail::cu_real<C> s) {
  return {z.x + s, z.y};
}

template <class C>
ARGAND_FN C operator+(argand::detail::cu_real<C> s, C z) {
  return {s + z.x, z.y};
}

template <class C, class = argand::detail::cu_real<C>>
ARGAND_FN C operator-(C z, C w) {
  return argand::detail::cu<C>::sub(z, w);
}

template <class C>
ARGAND_FN C operator-(C z, argand::detail::cu_real<C> s) {
  return {z.x - s, z.y};
}

template <class C>
ARGAND_FN C operator-(argand::detail::cu_real<C> s, C z) {
  return {s - z.x, -z.y};
}

template <class C, class = argand::detail::cu_real<C>>
ARGAND_FN C operator*(C z, C w) {
  return argand::detail::cu<C>::mul(z, w);
}

template <class C>
ARGAND_FN C operator*(C z, argand::detail::cu_real<C> s) {
  return {z.x * s, z.y * s};
}

template <class C>
ARGAND_FN C operator*(argand::detail::cu_real<C> s, C z) {
  return {s * z.x, s * z.y};
}

template <class C, class = argand::detail::cu_real<C>>
ARGAND_FN C operator/(C z, C w) {
  return argand::detail::cu<C>::div(z, w);
}

template <class C>
ARGAND_FN C operator/(C z, argand::detail::cu_real<C> s) {
  return {z.x / s, z.y / s};
}

template <class C>
ARGAND_FN C operator/(argand::detail::cu_real<C> s, C z) {
  return C{s, 0} / z;
}

template <class C, class Other, class = argand::detail::cu_real<C>>
ARGAND_FN C& operator+=(C& z, Other w) {
  return z = z + w;
}

template <class C, class Other, class = argand::detail::cu_real<C>>
ARGAND_FN C& operator-=(C& z, Other w) {
  return z = z - w;
}

template <class C, class Other, class = argand::detail::cu_real<C>>
ARGAND_FN C& operator*=(C& z, Other w) {
  return z = z * w;
}

template <class C, class Other, class = argand::detail::cu_real<C>>
ARGAND_FN C& operator/=(C& z, Other w) {
  return z = z / w;
}

template <class C, class = argand::detail::cu_real<C>>
ARGAND_FN bool operator==(C z, C w) {
  return z.x == w.x && z.y == w.y;
}

template <class C, class = argand::detail::cu_real<C>>
ARGAND_FN bool operator!=(C z, C w) {
  return !(z == w);
}
