// The correctly rounded operations from which everything else is built. IEEE 754 fixes each of
// their results, which is why the library gives the same bits on every processor.
//
// The one rule for code that builds on them: never write `a * b` or `a / b`, which a compiler may
// fuse into the next addition. Write mul(a, b) or div(a, b), and fma where fusing is meant.
#pragma once

#include "config.hpp"

namespace argand::detail {

#ifdef __CUDA_ARCH__

// The _rn intrinsics are never fused with a neighbour, whatever -fmad says.
ARGAND_FN float mul(float a, float b) { return __fmul_rn(a, b); }
ARGAND_FN double mul(double a, double b) { return __dmul_rn(a, b); }
ARGAND_FN float div(float a, float b) { return __fdiv_rn(a, b); }
ARGAND_FN double div(double a, double b) { return __ddiv_rn(a, b); }
ARGAND_FN float fma(float a, float b, float c) { return __fmaf_rn(a, b, c); }
ARGAND_FN double fma(double a, double b, double c) { return __fma_rn(a, b, c); }
ARGAND_FN float abs(float a) { return ::fabsf(a); }
ARGAND_FN double abs(double a) { return ::fabs(a); }
ARGAND_FN float copysign(float a, float sign) { return ::copysignf(a, sign); }
ARGAND_FN double copysign(double a, double sign) { return ::copysign(a, sign); }

// The hardware's estimate and one Newton step. This is how __frcp_rn and __fsqrt_rn reach the
// correctly rounded result; what is left out is their range check, which our callers have made.
// The GPU tests compare every float in range.

/// 1/a, for 2^-125 <= |a| < 2^125.
ARGAND_FN float inverse(float a) {
  float r;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(a));
  return fma(r, fma(-a, r, 1.0F), r);
}
ARGAND_FN double inverse(double a) { return __drcp_rn(a); }

/// The square root of a finite a >= 2^-101.
ARGAND_FN float root(float a) {
  float r;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(a));
  const float s = mul(a, r);
  return fma(fma(-s, s, a), mul(r, 0.5F), s);
}
ARGAND_FN double root(double a) { return __dsqrt_rn(a); }

#else

/// Hides where a value came from, so that it cannot be fused into the next addition. No pragma
/// does this under g++ without also preventing inlining.
template <class T>
ARGAND_FN T rounded(T value) {
#if defined(__SSE2__)
  __asm__("" : "+x"(value));
#elif defined(__aarch64__)
  __asm__("" : "+w"(value));
#else
  __asm__("" : "+m"(value));
#endif
  return value;
}

ARGAND_FN float mul(float a, float b) { return rounded(a * b); }
ARGAND_FN double mul(double a, double b) { return rounded(a * b); }
// A division by a power of two becomes a product, and so needs the same care.
ARGAND_FN float div(float a, float b) { return rounded(a / b); }
ARGAND_FN double div(double a, double b) { return rounded(a / b); }
ARGAND_FN float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
ARGAND_FN double fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
ARGAND_FN float abs(float a) { return __builtin_fabsf(a); }
ARGAND_FN double abs(double a) { return __builtin_fabs(a); }
ARGAND_FN float copysign(float a, float sign) { return __builtin_copysignf(a, sign); }
ARGAND_FN double copysign(double a, double sign) { return __builtin_copysign(a, sign); }
ARGAND_FN float inverse(float a) { return div(1.0F, a); }
ARGAND_FN double inverse(double a) { return div(1.0, a); }
ARGAND_FN float root(float a) { return __builtin_sqrtf(a); }
ARGAND_FN double root(double a) { return __builtin_sqrt(a); }

#endif

/// mul and div for constexpr callers. A constant expression is never fused.
template <class T>
ARGAND_FN constexpr T product(T a, T b) {
  return __builtin_is_constant_evaluated() ? a * b : mul(a, b);
}
template <class T>
ARGAND_FN constexpr T quotient(T a, T b) {
  return __builtin_is_constant_evaluated() ? a / b : div(a, b);
}

/// c0 + c1 x + c2 x^2 + ...
template <class T, class... Rest>
ARGAND_FN T horner(T x, T c0, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return c0;
  } else {
    return fma(horner(x, rest...), x, c0);
  }
}

}  // namespace argand::detail
