#pragma once

#include "workers/shadow/steps.hpp"

namespace argand::shadow {

/// Follows the error back through whichever operand brought most of it, and blames the line along
/// which it grew most. It has no loss if the value is right to within a few last places.
Culprit find_culprit(const Tape& tape, const Ledger& ledger, Parts parts, ptx::Type type);

}  // namespace argand::shadow
