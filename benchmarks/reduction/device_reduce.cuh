#pragma once

#include <cub/device/device_reduce.cuh>

#include "contenders.hpp"

struct Plus {
  template <class Complex>
  __device__ Complex operator()(Complex a, Complex b) const {
    return a + b;
  }
};

template <class Complex, class Real, class Add>
cudaError_t device_reduce(Problem<Real> problem, Add add) {
  return cub::DeviceReduce::Reduce(
      problem.scratch, problem.scratch_bytes, reinterpret_cast<const Complex*>(problem.x),
      reinterpret_cast<Complex*>(problem.sum), problem.count, add, Complex{0, 0});
}
