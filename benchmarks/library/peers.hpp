// The functions that other libraries have too, for any type spelt like std::complex.
#pragma once

#include "support/catalogue.hpp"

namespace library_test {

/// Specialised for each peer, since `polar` has no argument by which to find it.
template <class C>
struct peer_polar;

#define ARGAND_PEER_FUNCTIONS(X)                                                                  \
  X(mul, (z * w))                                                                                 \
  X(div, z / w)                                                                                   \
  X(norm, norm(z))                                                                                \
  X(abs, abs(z))                                                                                  \
  X(arg, arg(z))                                                                                  \
  X(polar, peer_polar<C>::of(z.real(), z.imag()))                                                 \
  X(sqrt, sqrt(z)) X(exp, exp(z)) X(log, log(z)) X(log10, log10(z)) X(pow, pow(z, w))             \
      X(pow_real, pow(z, w.real())) X(sin, sin(z)) X(cos, cos(z)) X(tan, tan(z)) X(sinh, sinh(z)) \
          X(cosh, cosh(z)) X(tanh, tanh(z)) X(asin, asin(z)) X(acos, acos(z)) X(atan, atan(z))    \
              X(asinh, asinh(z)) X(acosh, acosh(z)) X(atanh, atanh(z))

template <function F>
inline constexpr bool peers_have = false;

// argand::complex has the closer match in the catalogue, so these serve only the peers.
#define ARGAND_PEER_APPLY(name, expression)                           \
  template <>                                                         \
  inline constexpr bool peers_have<function::name> = true;            \
  template <class C>                                                  \
  ARGAND_FN C apply(tag<function::name>, C z, [[maybe_unused]] C w) { \
    return C(expression);                                             \
  }
ARGAND_PEER_FUNCTIONS(ARGAND_PEER_APPLY)
#undef ARGAND_PEER_APPLY

}  // namespace library_test
