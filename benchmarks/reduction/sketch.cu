// The gallery's own text, once for each precision.

#include <argand/complex.hpp>

#include "contenders.hpp"

namespace in_float {
using complex = argand::complex<float>;
#include "../../assets/kernels/sum-shuffles.cu"
}  // namespace in_float

namespace in_double {
using complex = argand::complex<double>;
#include "../../assets/kernels/sum-shuffles.cu"
}  // namespace in_double

// The gallery's 64 blocks suit its short array, but would leave most of a large GPU idle.
constexpr int blocks = 4096;
constexpr int threads = 256;

template <class Real>
cudaError_t reduce_with_sketch(Problem<Real> problem) {
  const auto* x = reinterpret_cast<const argand::complex<Real>*>(problem.x);
  auto* sum = reinterpret_cast<argand::complex<Real>*>(problem.sum);
  cudaMemsetAsync(sum, 0, sizeof(*sum));
  if constexpr (sizeof(Real) == sizeof(float)) {
    in_float::total<<<blocks, threads>>>(x, sum, problem.count);
  } else {
    in_double::total<<<blocks, threads>>>(x, sum, problem.count);
  }
  return cudaGetLastError();
}

template cudaError_t reduce_with_sketch(Problem<float>);
template cudaError_t reduce_with_sketch(Problem<double>);
