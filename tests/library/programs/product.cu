// One product and nothing else.

#include <argand/complex.hpp>

extern "C" __global__ void product(argand::complex<float>* z) { z[0] = z[1] * z[2]; }
