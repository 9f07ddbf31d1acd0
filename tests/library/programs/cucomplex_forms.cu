// One calculation on cuComplex, spelt with operators or, under -DCALLS, with cuComplex.h's calls.

#include <argand/cucomplex_operators.hpp>

extern "C" __global__ void calculate(cuFloatComplex* f, cuDoubleComplex* d) {
#ifdef CALLS
  f[0] = cuCdivf(cuCaddf(cuCmulf(f[1], f[2]), f[3]), cuCsubf(f[4], f[5]));
  d[0] = cuCdiv(cuCadd(cuCmul(d[1], d[2]), d[3]), cuCsub(d[4], d[5]));
#else
  f[0] = (f[1] * f[2] + f[3]) / (f[4] - f[5]);
  d[0] = (d[1] * d[2] + d[3]) / (d[4] - d[5]);
#endif
}
