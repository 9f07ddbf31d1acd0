// argand::complex<float> and argand::complex<double>, for the host and for CUDA devices.
#pragma once

#include "functions.hpp"
#include "literals.hpp"
#include "stream.hpp"
#include "type.hpp"

#if defined(__CUDACC__) || defined(ARGAND_EMULATED_DEVICE)
#include "collective.hpp"
#endif
