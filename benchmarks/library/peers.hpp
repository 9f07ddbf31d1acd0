// Which of the catalogue's functions other libraries have too. The catalogue's expressions serve
// for their types as well, all but `polar`, which has no argument by which to find it.
#pragma once

#include <algorithm>
#include <array>

#include "support/catalogue.hpp"

namespace library_test {

constexpr bool peers_have(function f) {
  using enum function;
  constexpr std::array shared{mul,  div,   norm, abs,      arg,  polar, sqrt,  exp,
                              log,  log10, pow,  pow_real, sin,  cos,   tan,   sinh,
                              cosh, tanh,  asin, acos,     atan, asinh, acosh, atanh};
  return std::ranges::find(shared, f) != shared.end();
}

}  // namespace library_test
