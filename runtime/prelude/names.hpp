// What the code generated around a sketch needs on every back end.
#pragma once

#include <argand/detail/config.hpp>

namespace argand::sketch {

template <class T>
struct plain {
  using type = T;
};
template <class T>
struct plain<const T> : plain<T> {};
template <class T>
struct plain<T&> : plain<T> {};

template <class Function>
struct argument_of {
  static_assert(sizeof(Function*) == 0,
                "f must take one complex argument; put the rest in [params]");
};
template <class T>
struct argument_of<void(T)> : plain<T> {};

template <class Z>
struct part_of {
  static_assert(__is_class(Z) &&
                    (sizeof(Z) == 2 * sizeof(float) || sizeof(Z) == 2 * sizeof(double)),
                "f must take a complex type, or a struct of two floats or two doubles");
  static constexpr auto zero() {
    if constexpr (sizeof(Z) == 2 * sizeof(float)) {
      return 0.0F;
    } else {
      return 0.0;
    }
  }
  using type = decltype(zero());
};

/// The real type of which Z is a pair.
template <class Z>
using part = typename part_of<Z>::type;

template <class T>
struct alignas(2 * sizeof(T)) pair {
  T re;
  T im;
};

/// Room for a T that runs none of T's constructors, which a sketch's own struct may lack and
/// which __constant__ memory forbids.
template <class T>
union slot {
  T value;
  char nothing;
  ARGAND_FN constexpr slot() : nothing() {}
};

template <class To, class From>
ARGAND_FN To same_bytes(const From& from) {
  slot<To> to;
  memcpy(static_cast<void*>(&to.value), &from, sizeof(To));
  return to.value;
}

/// Stands in for `real(...)`, which is the real part of a complex value and a cast of anything
/// else.
template <class Real, class T = Real>
ARGAND_FN constexpr auto real_of(const T& value = T()) {
  if constexpr (requires { value.real(); }) {
    return value.real();
  } else {
    return static_cast<Real>(value);
  }
}

}  // namespace argand::sketch
