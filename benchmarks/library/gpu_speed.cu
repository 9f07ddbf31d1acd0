// Throughput of each function on the GPU, beside Thrust and cuda::std, and those two's worst
// errors. Prints CSV.

#include <thrust/complex.h>

#include <algorithm>
#include <cuda/std/complex>
#include <future>
#include <iostream>
#include <vector>

#include "peers.hpp"
#include "support/device.hpp"
#include "support/error.hpp"
#include "support/evaluate.hpp"
#include "support/inputs.hpp"

static_assert(CCCL_VERSION >= 3002000,
              "the peers are those of CCCL 3.2: use benchmarks/library/run");

namespace library_test {

template <class T>
ARGAND_FN thrust::complex<T> apply(tag<function::polar>, thrust::complex<T> z, thrust::complex<T>) {
  return thrust::polar(z.real(), z.imag());
}

template <class T>
ARGAND_FN cuda::std::complex<T> apply(tag<function::polar>, cuda::std::complex<T> z,
                                      cuda::std::complex<T>) {
  return cuda::std::polar(z.real(), z.imag());
}

constexpr int block_size = 256;
constexpr int timed_threads = 1 << 22;
constexpr int points_per_thread = 64;
constexpr int error_points = 480 * block_size;

/// Each thread sums f over nearby points, so that arithmetic is timed and not memory. Both
/// arguments move, so that no work can be lifted out of the loop.
template <function F, class C, class T>
__global__ void sum_along_path(const arguments<T>* inputs, argand::complex<T>* sums, int points) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  C z = inputs[i].z;
  C w = inputs[i].w;
  C sum(0, 0);
  const C step(T(0x1p-10), T(0x1p-11));
#pragma unroll 1
  for (int n = 0; n < points; ++n) {
    sum += apply(tag<F>{}, z, w);
    z += step;
    w -= step;
  }
  sums[i] = sum;
}

template <class T>
class benchmark {
 public:
  template <function F>
  void measure() {
    add_row<F, argand::complex<T>>("argand");
    if constexpr (peers_have(F)) {
      add_row<F, thrust::complex<T>>("thrust");
      add_row<F, cuda::std::complex<T>>("cuda::std");
    }
  }

  /// The errors are found last, on every core, where they cannot disturb a timing.
  void print() {
    std::vector<std::future<double>> errors;
    for (const row& r : rows_) {
      errors.push_back(std::async(std::launch::async, [&r] {
        return worst_of<T>(r.f, error_inputs(r.f), r.results).error;
      }));
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      std::cout << device_name() << ',' << precision_name<T> << ',' << name_of(rows_[i].f) << ','
                << rows_[i].library << ',' << rows_[i].per_nanosecond << ',' << errors[i].get()
                << '\n';
    }
  }

 private:
  struct row {
    function f;
    const char* library;
    double per_nanosecond;
    std::vector<argand::complex<T>> results;
  };

  static std::vector<arguments<T>> error_inputs(function f) {
    return sample_inputs<T>(f, error_points, 1);
  }

  template <function F, class C>
  void add_row(const char* library) {
    const device_array<arguments<T>> inputs(error_inputs(F));
    const device_array<argand::complex<T>> results(error_points);
    sum_along_path<F, C>
        <<<error_points / block_size, block_size>>>(inputs.data(), results.data(), 1);
    rows_.push_back({F, library, evaluations_per_nanosecond<F, C>(), results.to_host()});
  }

  template <function F, class C>
  double evaluations_per_nanosecond() {
    std::vector<double> times(9);
    for (double& time : times) {
      time = device_milliseconds([&] {
        sum_along_path<F, C><<<timed_threads / block_size, block_size>>>(plot_.data(), sums_.data(),
                                                                         points_per_thread);
      });
    }
    std::ranges::sort(times);
    return 1e-6 * timed_threads * points_per_thread / times[times.size() / 2];
  }

  device_array<arguments<T>> plot_{plot_inputs<T>(timed_threads, 1)};
  device_array<argand::complex<T>> sums_{timed_threads};
  std::vector<row> rows_;
};

template <class T>
void measure_all() {
  benchmark<T> all;
#define ARGAND_MEASURE(name, expression) all.template measure<function::name>();
  ARGAND_FUNCTIONS(ARGAND_MEASURE)
  all.print();
}

}  // namespace library_test

int main() try {
  std::cout << "device,precision,function,library,per_ns,ulp\n";
  library_test::measure_all<float>();
  library_test::measure_all<double>();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
