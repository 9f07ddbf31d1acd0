#include <thrust/complex.h>

#include "device_reduce.cuh"

template <class Real>
cudaError_t reduce_thrust(Problem<Real> problem) {
  return device_reduce<thrust::complex<Real>>(problem, Plus());
}

template cudaError_t reduce_thrust(Problem<float>);
template cudaError_t reduce_thrust(Problem<double>);
