#pragma once

#include <string_view>

#include "base/text.hpp"

namespace argand {

/// Whether the <math.h> function also comes with an f, and perhaps as a CUDA intrinsic with two
/// underscores.
inline bool has_float_twin(std::string_view function) {
  return is_one_of(function,
                   "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 "
                   "expm1 log log2 log10 log1p sqrt rsqrt cbrt hypot rhypot pow fabs floor ceil "
                   "round trunc rint fmod remainder fmin fmax fma copysign erf erfc tgamma lgamma "
                   "ldexp sincos sinpi cospi sincospi");
}

}  // namespace argand
