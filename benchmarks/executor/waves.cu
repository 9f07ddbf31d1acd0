/* argand
[buffers]
x = { type = "complex", shape = [65536], fill = "random", output = true }
[[launch]]
kernel = "waves"
cover = [65536]
block = [256]
args = ["x"]
*/
// Little but calls, each of which needs two real functions in binary128.
__global__ void waves(complex* x) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const complex z = x[i];
  complex sum = 0;
  for (int k = 0; k < 20; ++k) sum += exp(z * (real(0.1) * (k + 1)));
  x[i] = sum;
}
