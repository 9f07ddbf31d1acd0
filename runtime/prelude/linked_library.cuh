// For a preview: the library's larger functions for ARGAND_LINKED_REAL become calls into code that
// was compiled beforehand. Their bits don't depend on inlining, and they are most of a compile.
// With ARGAND_DEFINE_LINKED, this is that code.
#pragma once

#include <argand/complex.hpp>

#include "standard_functions.hpp"

using argand_linked = argand::complex<ARGAND_LINKED_REAL>;

#ifdef ARGAND_DEFINE_LINKED
#define ARGAND_LINK(space, name, parameters, arguments)                 \
  extern "C" __device__ argand_linked argand_linked_##name parameters { \
    return space::name arguments;                                       \
  }
#else
#define ARGAND_LINK(space, name, parameters, arguments)                \
  extern "C" __device__ argand_linked argand_linked_##name parameters; \
  namespace space {                                                    \
  template <>                                                          \
  ARGAND_FN argand_linked name<ARGAND_LINKED_REAL> parameters {        \
    return argand_linked_##name arguments;                             \
  }                                                                    \
  }
#endif

#define ARGAND_LINK_UNARY(name) ARGAND_LINK(argand, name, (argand_linked z), (z))

ARGAND_LINK(argand::detail, divide, (argand_linked z, argand_linked w), (z, w))
ARGAND_LINK(argand, pow, (argand_linked z, argand_linked w), (z, w))
ARGAND_ELEMENTARY_FUNCTIONS(ARGAND_LINK_UNARY)
