/* argand
title = "A batch of FFTs"
category = "Styles compared"
notice = """The same butterflies, with \
  operators and with cuComplex calls."""
[params]
rows = { value = 32, min = 1, max = 8192 }
[buffers.x]
type = "complex"
shape = ["rows", 512]
fill = "random"
[buffers.y]
type = "complex"
shape = ["rows", 512]
output = true
[[launch]]
kernel = "fft"
grid = ["rows"]
block = [256]
args = ["x", "y"]
*/

constexpr int bits = 9;
constexpr int n = 1 << bits;

// A block transforms one row. Each pass
// joins pairs of transforms of length m.
__global__ void fft(const complex* x,
                    complex* y) {
  __shared__ complex z[n];
  const int first = blockIdx.x * n;
  const int step = blockDim.x;
  for (int i = threadIdx.x; i < n; i += step) {
    z[__brev(i) >> (32 - bits)] = x[first + i];
  }
  for (int m = 1; m < n; m *= 2) {
    __syncthreads();
    for (int j = threadIdx.x; j < n / 2;
         j += step) {
      const int k = j & (m - 1);
      const int i = 2 * (j - k) + k;
      real s, c;
      sincospi(-real(k) / m, &s, &c);
      const complex even = z[i];
      const complex odd =
          z[i + m] * complex(c, s);
      z[i] = even + odd;
      z[i + m] = even - odd;
    }
  }
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += step) {
    y[first + i] = z[i];
  }
}

#ifndef __CUDACC__
// The definition, in double.
void reference(const complex* x, complex* y) {
  complex<double> turn[n];
  for (int j = 0; j < n; ++j) {
    turn[j] = cis(-2 * M_PI * j / n);
  }
  for (int i = 0; i < rows * n; ++i) {
    const int k = i % n;
    complex<double> wide = 0;
    for (int j = 0; j < n; ++j) {
      wide += complex<double>(x[i - k + j]) *
              turn[j * k % n];
    }
    y[i] = complex(wide);
  }
}
#endif
