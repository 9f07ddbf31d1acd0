// The ways to sum an array. Each has a file of its own, so that its compile time can be measured.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

/// All in device memory. `x` holds `count` interleaved pairs, and `sum` has room for one.
template <class Real>
struct Problem {
  const Real* x;
  Real* sum;
  int count;
  void* scratch;
  std::size_t scratch_bytes;
};

template <class Real>
cudaError_t reduce_cucomplex(Problem<Real> problem);
template <class Real>
cudaError_t reduce_thrust(Problem<Real> problem);
template <class Real>
cudaError_t reduce_argand(Problem<Real> problem);
template <class Real>
cudaError_t reduce_with_sketch(Problem<Real> problem);
