#pragma once

#include "execute/program.hpp"
#include "sketch/kernel_plan.hpp"

namespace argand {

/// Runs a kernel sketch that was built for Target::emulated. For a fault that it detects, throws
/// an Error whose message starts "argand-sketch.cu:LINE:1: error: ".
KernelOutcome emulate_kernels(const Program& program, KernelPlan plan);

}  // namespace argand
