/* argand
[buffers]
x = { type = "complex", shape = [65536], fill = "random", output = true }
[[launch]]
kernel = "add_erfs"
cover = [65536]
block = [256]
args = ["x"]
*/
// Little but calls of a function that SLEEF lacks, which are answered one lane at a time.
__global__ void add_erfs(complex* x) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const complex z = x[i];
  complex sum = 0;
  for (int k = 0; k < 20; ++k) sum += erf(real(0.1) * k * z.real());
  x[i] = sum;
}
