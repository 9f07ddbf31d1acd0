#include <argand/complex.hpp>

#include "device_reduce.cuh"

template <class Real>
cudaError_t reduce_argand(Problem<Real> problem) {
  return device_reduce<argand::complex<Real>>(problem, Plus());
}

template cudaError_t reduce_argand(Problem<float>);
template cudaError_t reduce_argand(Problem<double>);
