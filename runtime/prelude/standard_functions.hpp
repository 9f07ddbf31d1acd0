// The functions that C's headers name, for every list of them that the program or a prelude needs.
// numbers/functions.hpp joins these to the special functions.
#pragma once

// clang-format off
/// X(name). Each takes one argument, real or complex. C, MPFR and MPC all have it under this name,
/// with their own prefix.
#define ARGAND_ELEMENTARY_FUNCTIONS(X)                                                       \
  X(exp) X(log) X(sqrt) X(sin) X(cos) X(tan) X(sinh) X(cosh) X(tanh) X(asin) X(acos) X(atan) \
  X(asinh) X(acosh) X(atanh)

/// X(name, MPFR's name). The other functions of one real in <math.h>.
#define ARGAND_FUNCTIONS_OF_ONE_REAL(X)                                                      \
  X(exp2, mpfr_exp2) X(expm1, mpfr_expm1) X(log2, mpfr_log2) X(log10, mpfr_log10)            \
  X(log1p, mpfr_log1p) X(cbrt, mpfr_cbrt) X(fabs, mpfr_abs) X(floor, mpfr_rint_floor)        \
  X(ceil, mpfr_rint_ceil) X(round, mpfr_rint_round) X(trunc, mpfr_rint_trunc)                \
  X(rint, mpfr_rint) X(erf, mpfr_erf) X(erfc, mpfr_erfc) X(tgamma, mpfr_gamma)               \
  X(lgamma, log_abs_gamma)

/// X(name, MPFR's name)
#define ARGAND_FUNCTIONS_OF_TWO_REALS(X)                                                     \
  X(atan2, mpfr_atan2) X(hypot, mpfr_hypot) X(pow, mpfr_pow) X(copysign, mpfr_copysign)      \
  X(fmod, mpfr_fmod) X(remainder, mpfr_remainder) X(fmin, mpfr_min) X(fmax, mpfr_max)

/// X(name, ...) for all three lists.
#define ARGAND_REAL_FUNCTIONS(X) \
  ARGAND_ELEMENTARY_FUNCTIONS(X) ARGAND_FUNCTIONS_OF_ONE_REAL(X) ARGAND_FUNCTIONS_OF_TWO_REALS(X)
// clang-format on
