// CUDA's qualifiers, vector types and extra real functions, for a sketch on the CPU.
#pragma once

// NOLINTBEGIN(modernize-deprecated-headers): CUDA has these names in the global namespace.
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
// NOLINTEND(modernize-deprecated-headers)
#include <vector_functions.h>

#include <bit>
#include <type_traits>

// The approximate intrinsics exist only on the GPU. Here they are the accurate functions.
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __tanhf tanhf
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define __sincosf sincosf

namespace argand::sketch {

/// Hides a value from the optimiser, so that it is not fused into the next operation.
template <class T>
T rounded(T x) {
  asm("" : "+m"(x));
  return x;
}

template <class T>
constexpr bool is_nan(T x) {
  return x != x;  // NOLINT(misc-redundant-expression)
}

}  // namespace argand::sketch

inline float __fadd_rn(float x, float y) {
  return argand::sketch::rounded(x) + argand::sketch::rounded(y);
}
inline float __fsub_rn(float x, float y) { return __fadd_rn(x, -y); }
inline float __fmul_rn(float x, float y) { return argand::sketch::rounded(x * y); }
inline float __fdiv_rn(float x, float y) { return x / y; }
inline float __fdividef(float x, float y) { return x / y; }
inline float __frcp_rn(float x) { return 1 / x; }
inline float __fsqrt_rn(float x) { return sqrtf(x); }
inline float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
inline double __dadd_rn(double x, double y) {
  return argand::sketch::rounded(x) + argand::sketch::rounded(y);
}
inline double __dsub_rn(double x, double y) { return __dadd_rn(x, -y); }
inline double __dmul_rn(double x, double y) { return argand::sketch::rounded(x * y); }
inline double __ddiv_rn(double x, double y) { return x / y; }
inline double __drcp_rn(double x) { return 1 / x; }
inline double __dsqrt_rn(double x) { return sqrt(x); }
inline double __fma_rn(double x, double y, double z) { return fma(x, y, z); }

inline int __float_as_int(float x) { return std::bit_cast<int>(x); }
inline unsigned __float_as_uint(float x) { return std::bit_cast<unsigned>(x); }
inline float __int_as_float(int n) { return std::bit_cast<float>(n); }
inline float __uint_as_float(unsigned n) { return std::bit_cast<float>(n); }
inline long long __double_as_longlong(double x) { return std::bit_cast<long long>(x); }
inline double __longlong_as_double(long long n) { return std::bit_cast<double>(n); }

[[noreturn]] inline void __trap() { __builtin_trap(); }

// Templates, so that they serve the truth's wider types and give way to a newer C library's own.
template <class A, class B>
constexpr std::common_type_t<A, B> min(A a, B b) {
  return b < a || argand::sketch::is_nan(a) ? std::common_type_t<A, B>(b)
                                            : std::common_type_t<A, B>(a);
}

template <class A, class B>
constexpr std::common_type_t<A, B> max(A a, B b) {
  return a < b || argand::sketch::is_nan(a) ? std::common_type_t<A, B>(b)
                                            : std::common_type_t<A, B>(a);
}
