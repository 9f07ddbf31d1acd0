#pragma once

#include "execute/program.hpp"
#include "sketch/kernel_plan.hpp"

namespace argand {

/// Calls a kernel sketch's `reference` on the plan's buffers.
KernelOutcome run_reference(const Program& program, KernelPlan plan);

}  // namespace argand
