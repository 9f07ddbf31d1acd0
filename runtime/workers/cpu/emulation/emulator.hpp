#pragma once

#include "execute/kernel_plan.hpp"
#include "execute/program.hpp"

namespace argand {

/// Runs a kernel sketch that was built for Target::emulated. For a fault that it detects, throws
/// an Error whose message starts "argand-sketch.cu:LINE:1: error: ".
Outcome emulate_kernels(const Program& program, KernelPlan plan);

/// The address space that a core reserves for the threads of a block.
std::size_t emulator_stack_bytes();

}  // namespace argand
