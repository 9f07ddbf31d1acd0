// The whole catalogue behind two entry points, for building with other compilers and options: as
// kernels under nvcc and NVRTC, and otherwise as ordinary functions.

#include "support/catalogue.hpp"

using library_test::arguments;
using library_test::function;

#ifdef __CUDACC__
#define ENTRY_POINT extern "C" __global__
#define FIRST_INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define STRIDE (gridDim.x * blockDim.x)
#else
#define ENTRY_POINT extern "C"
#define FIRST_INDEX 0
#define STRIDE 1
#endif

ENTRY_POINT void evaluate_float(function f, const arguments<float>* inputs,
                                argand::complex<float>* results, int count) {
  for (int i = FIRST_INDEX; i < count; i += STRIDE)
    results[i] = evaluate_inline(f, inputs[i].z, inputs[i].w);
}

#ifndef FLOAT_ONLY
ENTRY_POINT void evaluate_double(function f, const arguments<double>* inputs,
                                 argand::complex<double>* results, int count) {
  for (int i = FIRST_INDEX; i < count; i += STRIDE)
    results[i] = evaluate_inline(f, inputs[i].z, inputs[i].w);
}
#endif
