// CUB brings in cuda::std::plus, cuda::maximum and their kin. They are slow to compile, so only a
// sketch that names the namespace gets them.
#pragma once

#include <cuda/functional>
#include <cuda/std/functional>

#include "cub.cuh"
