// The kernels that apply a sketch's f. Their mangled names tell the runtime the size of a real
// and the type that f takes.
#pragma once

#include "names.hpp"

/// Defined after the sketch.
template <class Z>
__device__ __forceinline__ Z argand_apply(Z z);

namespace argand::sketch {

template <class Z>
__device__ __forceinline__ pair<part<Z>> apply(pair<part<Z>> z) {
  return same_bytes<pair<part<Z>>>(argand_apply(same_bytes<Z>(z)));
}

}  // namespace argand::sketch

/// One value a thread. The inputs are x[column] + i y[row], or x[column] + i y[column] in a list.
template <int RealBytes, class Z, class T = argand::sketch::part<Z>>
__global__ void argand_map(const T* x, const T* y, int width, int is_list,
                           argand::sketch::pair<T>* values) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y;
  if (column >= width) return;
  values[row * width + column] = argand::sketch::apply<Z>({x[column], y[is_list ? column : row]});
}

/// Many nearby values a thread and one store, so that memory takes no part in the time.
template <int RealBytes, class Z, class T = argand::sketch::part<Z>>
__global__ void argand_arithmetic(const T* x, const T* y, int width, int repeats,
                                  argand::sketch::pair<T>* sums) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y;
  if (column >= width) return;
  argand::sketch::pair<T> z{x[column], y[row]};
  const T step = (x[width - 1] - x[0]) / (T(width) * T(repeats));
  argand::sketch::pair<T> sum{0, 0};
#pragma unroll 1
  for (int i = 0; i < repeats; ++i) {
    const auto w = argand::sketch::apply<Z>(z);
    sum = {sum.re + w.re, sum.im + w.im};
    z = {z.re + step, z.im + step};
  }
  sums[row * width + column] = sum;
}

#define ARGAND_MAP(kernel, Z)                                                   \
  template __global__ void kernel<sizeof(argand::sketch::part<Z>), Z>(          \
      const argand::sketch::part<Z>*, const argand::sketch::part<Z>*, int, int, \
      argand::sketch::pair<argand::sketch::part<Z>>*);
