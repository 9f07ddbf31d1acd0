#pragma once

#include <cstddef>

#include "execute/kernel_plan.hpp"

namespace argand {

/// Throws Error unless the outcome has this many sound times, and only outputs that the plan has. A
/// sketch that tramples its worker, or a worker elsewhere, can send anything.
void check_outcome(const Outcome& outcome, const KernelPlan& plan, std::size_t times);

}  // namespace argand
