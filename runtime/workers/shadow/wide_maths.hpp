// What one instruction does to one lane's numbers, in binary128.
#pragma once

#include <cmath>

#include "prelude/reference/wide_real.hpp"
#include "workers/ptx/machine/instruction.hpp"
#include "workers/shadow/numbers/quad.hpp"

namespace argand::shadow {

/// Up to two complex numbers.
template <class Wide>
using Arguments = std::array<Wide, 4>;

Quad whole_number(Quad x, ptx::Rounding rounding);

/// What an arithmetic instruction would give if it neither rounded nor approximated.
Quad evaluate(const ptx::Instruction& instruction, const Arguments<Quad>& x);

bool passes(ptx::Meaning test, Quad a, Quad b);

}  // namespace argand::shadow
