// A buffer of halves is held as floats, for plots, files and references. Only a kernel sees halves.
#pragma once

#include "execute/kernel_plan.hpp"

namespace argand {

/// Floats to the bits of halves, as integers.
Array narrowed_to_halves(const Array& floats);

/// The other way.
Array widened_from_halves(const Array& halves);

/// Rounds each of the plan's buffers of halves, so that a reference sees what a kernel does.
void round_halves(KernelPlan& plan);

/// The spacing of halves at `x`.
double last_place_of_half(double x);

}  // namespace argand
