// What the cells of a value say about the number in it.
#pragma once

#include "workers/ptx/syntax/type.hpp"
#include "workers/shadow/cell.hpp"

namespace argand::shadow {

/// An operand, as the run has it and as the truth does.
struct Number {
  Quad truth = 0;
  double value = 0;
  std::uint32_t node = 0;
  std::uint32_t reason = 0;  ///< If it is not 0, the truth is not known.
};

/// `part` picks one of a pair of halves.
double float_value(std::uint64_t bits, ptx::Type type, unsigned part = 0);

/// `mangled` is the reason to give if the cells hold pieces of other numbers.
Number number_in(const Cells& cells, std::uint64_t bits, ptx::Type type, std::uint32_t mangled,
                 unsigned part = 0);

/// For one number of a floating type.
Cells cells_of(const Number& number, ptx::Type type);

/// For as many as the type has, which `number_for(part)` gives.
Cells cells_of_parts(ptx::Type type, auto number_for) {
  const Cells first = cells_of(number_for(0), type);
  if (type.count == 1) return first;
  return {Cell::of_halves(first[0], cells_of(number_for(1), type)[0])};
}

}  // namespace argand::shadow
