/* argand
title = "A matrix product"
category = "Styles compared"
notice = """The same tiled kernel, with \
  operators and with cuComplex calls."""
[params]
n = { value = 64, min = 1, max = 1024 }
[buffers.a]
type = "complex"
shape = ["n", "n"]
fill = "random"
[buffers.b]
type = "complex"
shape = ["n", "n"]
fill = "random"
[buffers.c]
type = "complex"
shape = ["n", "n"]
output = true
[[launch]]
kernel = "product"
cover = ["n", "n"]
block = [16, 16]
args = ["a", "b", "c"]
*/

constexpr int tile = 16;

// A block fills one tile of c. It reads
// each tile of a and b only once.
__global__ void product(const complex* a,
                        const complex* b,
                        complex* c) {
  __shared__ complex left[tile][tile];
  __shared__ complex right[tile][tile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int col = blockIdx.x * tile + x;
  const int row = blockIdx.y * tile + y;
  const complex zero = 0;
  complex sum = zero;
  for (int t = 0; t < n; t += tile) {
    left[y][x] = row < n && t + x < n
                     ? a[row * n + t + x]
                     : zero;
    right[y][x] = col < n && t + y < n
                      ? b[(t + y) * n + col]
                      : zero;
    __syncthreads();
    for (int k = 0; k < tile; ++k) {
      sum += left[y][k] * right[k][x];
    }
    __syncthreads();
  }
  if (row < n && col < n) c[row * n + col] = sum;
}

#ifndef __CUDACC__
void reference(const complex* a, const complex* b,
               complex* c) {
  for (int i = 0; i < n; ++i) {
    for (int k = 0; k < n; ++k) {
      for (int j = 0; j < n; ++j) {
        c[i * n + j] +=
            a[i * n + k] * b[k * n + j];
      }
    }
  }
}
#endif
