// Lets NVRTC compile Thrust's own complex.h, whose host-only parts are never instantiated there.
#pragma once

#include <thrust/detail/config.h>

namespace std {
template <class T>
class complex;
template <class Char, class Traits>
class basic_istream;
template <class Char, class Traits>
class basic_ostream;
struct ios_base {
  static constexpr int failbit = 0;
};
}  // namespace std

// NVRTC refuses even the declaration of a __host__ function.
#undef _CCCL_HOST
#define _CCCL_HOST
#include <cccl/thrust/complex.h>
