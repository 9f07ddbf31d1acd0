// Times each contender's sum of 2^28 complex values, and checks it. Prints a Markdown table.

#include <algorithm>
#include <array>
#include <cstdio>
#include <cub/version.cuh>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "contenders.hpp"

namespace {

constexpr int count = 1 << 28;
constexpr int warm_up_rounds = 5;
constexpr int timed_rounds = 101;
constexpr std::size_t scratch_bytes = 1 << 20;

void check(cudaError_t status, const std::string& action) {
  if (status != cudaSuccess) throw std::runtime_error(action + ": " + cudaGetErrorString(status));
}

template <class T>
auto allocate(std::size_t elements) {
  T* memory = nullptr;
  check(cudaMalloc(&memory, elements * sizeof(T)), "allocating GPU memory");
  return std::unique_ptr<T, cudaError_t (*)(void*)>(memory, cudaFree);
}

auto make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "creating an event");
  return std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>(event, cudaEventDestroy);
}

/// Small odd integers with a mean of zero. Partial sums stay far below 2^24, so they are exact in
/// any order, and the answer can be checked for equality.
__host__ __device__ int part_at(unsigned i) {
  i = (i ^ (i >> 16)) * 0x45d9f3bU;
  i = (i ^ (i >> 16)) * 0x45d9f3bU;
  return 2 * static_cast<int>(i >> 28) - 15;
}

template <class Real>
__global__ void fill(Real* parts) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  parts[i] = part_at(i);
}

template <class Real>
struct Contender {
  const char* name;
  cudaError_t (*reduce)(Problem<Real>);
  std::vector<float> times_ms;
};

template <class Real>
float time_once(const Contender<Real>& contender, Problem<Real> problem,
                std::array<Real, 2> exact) {
  const auto start = make_event();
  const auto stop = make_event();
  std::array<Real, 2> sum{};
  check(cudaMemset(problem.sum, 0xff, sizeof(sum)), "clearing the last answer");
  check(cudaEventRecord(start.get()), "starting the clock");
  check(contender.reduce(problem), contender.name);
  check(cudaEventRecord(stop.get()), "stopping the clock");
  check(cudaMemcpy(sum.data(), problem.sum, sizeof(sum), cudaMemcpyDeviceToHost), contender.name);
  if (sum != exact) throw std::runtime_error(std::string(contender.name) + ": the sum is wrong");
  float ms = 0;
  check(cudaEventElapsedTime(&ms, start.get(), stop.get()), "reading the clock");
  return ms;
}

template <class Real>
void measure(const char* precision) {
  const auto x = allocate<Real>(2UL * count);
  const auto sum = allocate<Real>(2);
  const auto scratch = allocate<char>(scratch_bytes);
  const Problem<Real> problem{x.get(), sum.get(), count, scratch.get(), scratch_bytes};
  fill<<<2 * count / 256, 256>>>(x.get());
  std::array<Real, 2> exact{};
  for (unsigned i = 0; i < 2U * count; ++i) exact[i % 2] += part_at(i);

  std::array<Contender<Real>, 4> contenders{{
      {"DeviceReduce, cuComplex", reduce_cucomplex<Real>, {}},
      {"DeviceReduce, thrust::complex", reduce_thrust<Real>, {}},
      {"DeviceReduce, argand::complex", reduce_argand<Real>, {}},
      {"sum-shuffles.cu", reduce_with_sketch<Real>, {}},
  }};
  // They take turns, so that a drifting clock speed favours none.
  for (int round = -warm_up_rounds; round < timed_rounds; ++round) {
    for (auto& contender : contenders) {
      const float ms = time_once(contender, problem, exact);
      if (round >= 0) contender.times_ms.push_back(ms);
    }
  }
  for (auto& [name, reduce, times] : contenders) {
    std::sort(times.begin(), times.end());
    const double median = times[timed_rounds / 2];
    std::printf("| %s | %s | %.4f | %.4f to %.4f | %.0f | %.1f%% |\n", precision, name, median,
                times[timed_rounds / 4], times[3 * timed_rounds / 4],
                2e-6 * count * sizeof(Real) / median,
                100 * contenders.front().times_ms[timed_rounds / 2] / median);
  }
}

}  // namespace

int main() {
  try {
    cudaDeviceProp device{};
    check(cudaGetDeviceProperties(&device, 0), "finding a GPU");
    std::printf("%s, CUB %d.%d.%d\n\n", device.name, CUB_MAJOR_VERSION, CUB_MINOR_VERSION,
                CUB_SUBMINOR_VERSION);
    std::puts("| Precision | Sum | Median, ms | Quartiles, ms | GB/s | Speed against cuComplex |");
    std::puts("|---|---|---|---|---|---|");
    measure<float>("float");
    measure<double>("double");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
