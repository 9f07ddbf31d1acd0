#pragma once

#include "session/sweep.hpp"

namespace argand::cli {

/// One column a sketch, or for a lone kernel sketch its launches and outputs.
void print_comparison(const Comparison& runs, Measure measure);

/// One row for each sketch at each value.
void print_sweep(std::span<const Comparison> steps, const Sweep& sweep, Measure measure);

}  // namespace argand::cli
