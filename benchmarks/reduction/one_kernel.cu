// The least a file can do with each type. Its compile time is the cost of the type's header.

#if defined(WITH_thrust)
#include <thrust/complex.h>
__global__ void add(thrust::complex<float>* z) { z[0] = z[1] + z[2]; }
#elif defined(WITH_argand)
#include <argand/complex.hpp>
__global__ void add(argand::complex<float>* z) { z[0] = z[1] + z[2]; }
#else
#include <cuComplex.h>
__global__ void add(cuFloatComplex* z) { z[0] = cuCaddf(z[1], z[2]); }
#endif
