#pragma once

#include "workers/shadow/ledger.hpp"
#include "workers/shadow/tape.hpp"

namespace argand::shadow {

/// The parts of a value that is traced.
using Parts = std::span<const Number>;

/// Normwise, from 0 to all that the format has.
double correct_digits(Parts parts, ptx::Type type);

/// Such as "subtraction" or "exp".
std::string operation_name(const Node& node);

/// One for each place in the text that the value depends on, in the order that they last ran.
std::vector<TraceStep> list_steps(const Tape& tape, const Ledger& ledger, Parts parts);

}  // namespace argand::shadow
