// Kernels with mistakes that a GPU hides, and what the CPU back end says about each.

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/kernel_bench.hpp"

namespace argand {
namespace {

constexpr std::string_view faulty_kernels = R"(
#include <cuComplex.h>
#include <cub/block/block_reduce.cuh>
#define T threadIdx.x
KERNEL(past_end) {
  y[blockIdx.x * blockDim.x + T] = 1;  // past_end!
}
KERNEL(before_start) {
  y[T] = exp(x[int(T) - 1]);  // before_start!
}
KERNEL(far_away) {
  y[T] = x[T * 30000000];  // far_away!
}
KERNEL(atomic_overrun) {
  atomicAdd(&y[T + 990], x[0]);  // atomic_overrun!
}
KERNEL(copy_overrun) {
  if (T == 3) memcpy(y + 1, x, sizeof(complex) * (n[0] + 1000));  // copy_overrun!
}
__device__ void put(float* to, int i) {
  to[i] = i;  // shared_overrun!
}
KERNEL(shared_overrun) {
  __shared__ float first[32], second[32];
  put(first, T);
  second[T % 32] = 0;
  __syncthreads();
  y[T] = first[n[0]] + second[n[0]];
}
KERNEL(dynamic_overrun) {
  extern __shared__ complex values[];
  values[T] = x[T];  // dynamic_overrun!
}
KERNEL(local_overrun) {
  int counts[4] = {};
  counts[T] = 1;  // local_overrun!
  n[T] = counts[n[T]];
}
__constant__ float weights[4] = {1, 2, 3, 4};
__device__ float get(const float* from, int i) {
  return from[i];  // constant_overrun!
}
KERNEL(constant_overrun) {
  y[T] = get(weights, T);
}
KERNEL(odd_complex) {
  const complex* shifted = reinterpret_cast<complex*>(reinterpret_cast<float*>(x) + 1);
  y[T] = shifted[T] * 2;  // odd_complex!
}
KERNEL(odd_shared) {
  extern __shared__ float reals[];
  ((cuFloatComplex*)(reals + 3))[T] = make_cuFloatComplex(1, 2);  // odd_shared!
}
KERNEL(early_return) {
  if (T >= 40) return;
  __syncthreads();  // early_return!
}
KERNEL(two_barriers) {
  if (T < 5) {
    __syncthreads();  // two_barriers!
  } else {
    __syncthreads();  // The other barrier.
  }
}
KERNEL(absent_lane) {
  if (T < 16) n[T] = __shfl_down_sync(0xffffffff, T, 1);  // absent_lane!
  __syncthreads();
}
KERNEL(unsynchronised_tree) {
  __shared__ complex partial[64];
  partial[T] = x[T];
  __syncthreads();
  for (unsigned half = 32; half > 0; half /= 2) {
    if (T < half) partial[T] += partial[T + half];  // unsynchronised_tree!
  }
  if (T == 0) y[0] = partial[0];
}
KERNEL(last_reader_writes) {
  __shared__ int value;
  if (T == 0) value = n[0];
  __syncthreads();
  n[T] = value;  // The earlier read.
  if (T == 63) value = 7;  // last_reader_writes!
}
KERNEL(wrong_half) {
  __shared__ int values[32];
  values[T] = T;
  __syncwarp(T < 16 ? 0xffff : 0xffff0000);
  n[T] = values[31 - T];  // wrong_half!
}
KERNEL(two_writers) {
  __shared__ int winner;
  winner = T;  // two_writers!
  __syncthreads();
  n[T] = winner;
}
KERNEL(early_count) {
  __shared__ int count;
  if (T == 0) count = 0;
  atomicAdd(&count, 1);  // early_count!
}
KERNEL(reused_storage) {
  using Reduce = cub::BlockReduce<complex, 64>;
  __shared__ Reduce::TempStorage storage;
  y[T] = Reduce(storage).Sum(x[T]);
  y[T] += Reduce(storage).Sum(x[T]);  // reused_storage!
}
KERNEL(failed_assertion) {
  assert(T != 9);  // failed_assertion!
}
)";

struct Mistake {
  KernelBench::Case launch;
  std::vector<std::string> words;
};

constexpr const char* bounds = "access out of bounds";
constexpr const char* misaligned = "misaligned complex access";
constexpr const char* barrier = "a barrier that not all threads reach";
constexpr const char* race = "shared-memory race from a missing barrier";

const std::vector<Mistake> mistakes{
    {{"past_end", "grid = [40]\nblock = [64]"},
     {bounds, R"(thread 40 of block 15 writes element 1000 of "y", which has 1000 elements)"}},
    {{"before_start"}, {bounds, R"(thread 0 of block 0 reads element -1 of "x")"}},
    {{"far_away"}, {bounds, R"(thread 1 of block 0 reads element 30000000 of "x")"}},
    {{"atomic_overrun"}, {bounds, "thread 10 of block 0 atomically updates element 1000"}},
    {{"copy_overrun"}, {bounds, R"(thread 3 of block 0 writes element 1000 of "y")"}},
    {{"shared_overrun"}, {bounds, "thread 32 ", R"(byte 128 of the shared variable "first")"}},
    {{"dynamic_overrun", "grid = [1]\nblock = [64]\nshared = 64"},
     {bounds, "thread 8 ", "dynamic shared memory, which has 64 bytes"}},
    {{"local_overrun", "grid = [1]\nblock = [8, 2]"},
     {bounds, "thread (4, 0) ", "element 4 of an array of 4"}},
    {{"constant_overrun"}, {bounds, "thread 4 of block 0 reads outside"}},
    {{"odd_complex"}, {misaligned, "thread 0 ", R"(byte 4 of "x")"}},
    {{"odd_shared", "grid = [1]\nblock = [8]\nshared = 128"}, {misaligned, "byte 12 of dynamic"}},
    {{"early_return"}, {barrier, "thread 0 ", "thread 40 has returned"}},
    {{"two_barriers"}, {barrier, "thread 5 waits at another"}},
    {{"absent_lane"}, {barrier, "0xffffffff", "thread 16 waits"}},
    {{"unsynchronised_tree"}, {race, R"("partial", which thread 0 read at line)"}},
    {{"last_reader_writes"}, {race, "thread 63 of block 0 writes", "thread 0 read"}},
    {{"wrong_half", "grid = [1]\nblock = [32]"}, {race, "thread 31 wrote", "__syncwarp"}},
    {{"two_writers"}, {race, "thread 1 of block 0 writes", "thread 0 wrote"}},
    {{"early_count"}, {race, "thread 1 of block 0 atomically updates", "thread 0 wrote"}},
    {{"reused_storage"}, {race, "thread 32 of block 0 writes"}},
    {{"failed_assertion"}, {"assertion failed", "thread 9 of block 0"}},
};

template <class Action>
Diagnostic diagnostic_from(Action action) {
  try {
    action();
  } catch (const SourceError& error) {
    return error.diagnostics().front();
  }
  return {.message = "no error"};
}

TEST(EmulatorFaults, EachIsReportedWithItsLineAndThread) {
  std::vector<KernelBench::Case> cases;
  cases.reserve(mistakes.size());
  for (const Mistake& mistake : mistakes) cases.push_back(mistake.launch);
  KernelBench bench(Backend::cpu, cases, faulty_kernels);
  const auto fault_in = [&](std::string_view name) {
    return diagnostic_from([&] { bench.run(name); });
  };

  for (const auto& [launch, words] : mistakes) {
    const Diagnostic fault = fault_in(launch.kernel);
    SCOPED_TRACE(launch.kernel + ": " + fault.message);
    EXPECT_EQ(fault.file, "bench.cu");
    EXPECT_EQ(fault.position.line, bench.line_of(launch.kernel + "!"));
    for (const std::string& expected : words) EXPECT_PRED2(contains, fault.message, expected);
  }
  EXPECT_PRED2(contains, fault_in("two_barriers").message,
               formatted("at line {}", bench.line_of("The other barrier")));
  EXPECT_PRED2(contains, fault_in("last_reader_writes").message,
               formatted("at line {}", bench.line_of("The earlier read")));
}

TEST(EmulatorFaults, WhatHasNoStandInIsNamedAsGpuOnly) {
  for (const auto& [code, name] : std::vector<std::pair<std::string, std::string>>{
           {R"(KERNEL(k) { asm volatile("membar.gl;"); })", "asm"},
           {"KERNEL(k) { __nanosleep(1); }", "__nanosleep"},
           {"KERNEL(k) { y[0] = normcdff(x[0].real()); }", "normcdff"},
           {"#include <cub/warp/warp_scan.cuh>\nKERNEL(k) {}", "<cub/warp/warp_scan.cuh>"}}) {
    KernelBench bench(Backend::cpu, {{"k"}}, code);
    const Diagnostic error = diagnostic_from([&] { bench.run("k"); });
    EXPECT_PRED2(contains, error.message, name + " is GPU-only");
    EXPECT_EQ(error.position.line, bench.line_of(name));
  }
}

}  // namespace
}  // namespace argand
