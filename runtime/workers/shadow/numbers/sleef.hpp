// SLEEF's functions of binary128, which take several numbers at once, in a twentieth of the C
// library's time for each.
#pragma once

#include <cstdint>

// clang-format off
#define ARGAND_SLEEF_OF_ONE(X)                                                                    \
  X(exp) X(exp2) X(exp10) X(expm1) X(log) X(log2) X(log10) X(log1p) X(cbrt) X(sin) X(cos) X(tan)  \
  X(sinh) X(cosh) X(tanh) X(asin) X(acos) X(atan) X(asinh) X(acosh) X(atanh)
#define ARGAND_SLEEF_OF_TWO(X) X(atan2) X(pow)
// clang-format on

namespace argand::shadow::sleef {

/// Some lanes' numbers, as two rows of words.
struct Numbers {
  std::uint64_t* low;
  std::uint64_t* high;
};

/// The results replace `x`. A function of one argument ignores `y`.
using OfSeveral = void (*)(Numbers x, Numbers y);

struct Function {
  OfSeveral of_four;   ///< It needs AVX2.
  OfSeveral of_eight;  ///< It needs AVX-512.
};

#define ARGAND_DECLARE(name) extern const Function name;
ARGAND_SLEEF_OF_ONE(ARGAND_DECLARE)
ARGAND_SLEEF_OF_TWO(ARGAND_DECLARE)
#undef ARGAND_DECLARE

}  // namespace argand::shadow::sleef
