#include <cuComplex.h>

#include <type_traits>

#include "device_reduce.cuh"

/// cuComplex.h defines no operators, so this functor is all that CUB needs beyond it.
struct Add {
  __device__ cuFloatComplex operator()(cuFloatComplex a, cuFloatComplex b) const {
    return cuCaddf(a, b);
  }
  __device__ cuDoubleComplex operator()(cuDoubleComplex a, cuDoubleComplex b) const {
    return cuCadd(a, b);
  }
};

template <class Real>
cudaError_t reduce_cucomplex(Problem<Real> problem) {
  using Complex = std::conditional_t<std::is_same_v<Real, float>, cuFloatComplex, cuDoubleComplex>;
  return device_reduce<Complex>(problem, Add());
}

template cudaError_t reduce_cucomplex(Problem<float>);
template cudaError_t reduce_cucomplex(Problem<double>);
