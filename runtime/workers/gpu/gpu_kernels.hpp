#pragma once

#include "execute/kernel_protocol.hpp"
#include "workers/gpu/gpu.hpp"

namespace argand {

/// Runs a kernel sketch on the GPU, and times its launches and a plain copy.
protocol::LaunchKernels::Reply launch_kernels(Gpu& gpu, const protocol::LaunchKernels& request);

}  // namespace argand
