#pragma once

#include "execute/kernel_plan.hpp"
#include "execute/program.hpp"

namespace argand {

/// Calls a kernel sketch's `reference` on the plan's buffers.
Outcome run_reference(const Program& program, KernelPlan plan);

}  // namespace argand
