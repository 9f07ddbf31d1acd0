// CUDA's qualifiers, indices, block barriers and integer intrinsics, on the CPU.
#pragma once

#include <assert.h>
#include <stdlib.h>

#include "../cuda_math.hpp"
#include "interface.hpp"

// g++ doesn't check a struct that is passed to a call straight from memory, as in exp(x[i]).
// A flattened kernel has no such calls.
#undef __global__
#define __global__ __attribute__((flatten, noipa))

// A CPU thread runs one block at a time, with all of that block's threads as fibres.
#undef __shared__
#define __shared__ thread_local __attribute__((aligned(argand::emulator::shared_spacing)))

#undef __launch_bounds__
#define __launch_bounds__(...)
#undef __grid_constant__
#define __grid_constant__
#define ARGAND_IGNORE(...)

// The worker sets these whenever it resumes a fibre, so to each fibre they are constant.
#define ARGAND_INDEX(symbol) asm(symbol) __attribute__((tls_model("initial-exec")))
extern __thread const uint3 threadIdx ARGAND_INDEX("argand_thread_index");
extern __thread const uint3 blockIdx ARGAND_INDEX("argand_block_index");
extern __thread const dim3 blockDim ARGAND_INDEX("argand_block_size");
extern __thread const dim3 gridDim ARGAND_INDEX("argand_grid_size");
inline constexpr int warpSize = argand::emulator::warp_size;

namespace argand::emulator {

inline unsigned thread_rank() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
inline unsigned lane() { return thread_rank() % warp_size; }

}  // namespace argand::emulator

inline void __syncthreads(int line = __builtin_LINE()) { argand_block_barrier(false, line); }
inline int __syncthreads_count(int vote, int line = __builtin_LINE()) {
  return argand_block_barrier(vote != 0, line);
}
inline int __syncthreads_or(int vote, int line = __builtin_LINE()) {
  return argand_block_barrier(vote != 0, line) != 0;
}
inline int __syncthreads_and(int vote, int line = __builtin_LINE()) {
  return argand_block_barrier(vote == 0, line) == 0;
}

inline void __threadfence_block() { asm volatile("" ::: "memory"); }
inline void __threadfence() { asm volatile("mfence" ::: "memory"); }
inline void __threadfence_system() { __threadfence(); }

template <class T>
T __ldg(const T* address) {
  return *address;
}

[[noreturn]] inline void argand_trap() { argand_stop_kernel("__trap() was called"); }
#define __trap argand_trap

inline int __popc(unsigned n) { return std::popcount(n); }
inline int __popcll(unsigned long long n) { return std::popcount(n); }
inline int __clz(int n) { return std::countl_zero(static_cast<unsigned>(n)); }
inline int __clzll(long long n) { return std::countl_zero(static_cast<unsigned long long>(n)); }
inline int __ffs(int n) { return __builtin_ffs(n); }
inline int __ffsll(long long n) { return __builtin_ffsll(n); }
inline unsigned long long __brevll(unsigned long long n) {
  n = (n & 0x5555555555555555) << 1 | (n >> 1 & 0x5555555555555555);
  n = (n & 0x3333333333333333) << 2 | (n >> 2 & 0x3333333333333333);
  n = (n & 0x0f0f0f0f0f0f0f0f) << 4 | (n >> 4 & 0x0f0f0f0f0f0f0f0f);
  return __builtin_bswap64(n);
}
inline unsigned __brev(unsigned n) { return __brevll(n) >> 32; }
inline int __mulhi(int a, int b) { return static_cast<long long>(a) * b >> 32; }
inline unsigned __umulhi(unsigned a, unsigned b) {
  return static_cast<unsigned long long>(a) * b >> 32;
}
