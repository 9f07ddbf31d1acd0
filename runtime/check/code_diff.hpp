#pragma once

#include <string>
#include <vector>

#include "compile/machine_code.hpp"

namespace argand {

enum class Likeness {
  identical,
  same_operations,  ///< As many of each opcode; only the order or the operands differ.
  different,
};

Likeness likeness(const Listing& a, const Listing& b);

/// One sentence on how the machine code `a` compares with `b`, that of the sketch `b_name`.
std::string describe_likeness(const MachineCode& a, const MachineCode& b,
                              const std::string& b_name);

struct NamedCode {
  std::string name;
  const MachineCode* code = nullptr;  ///< Null if there is none.
};

/// A sentence for each sketch whose code is like an earlier one's, naming the closest.
std::vector<std::string> find_likenesses(const std::vector<NamedCode>& sketches);

/// A row of a side-by-side diff. An index is -1 where that side has no line.
struct DiffRow {
  int left = -1;
  int right = -1;
};

/// Pairs lines with the same opcode, as many as possible. Operands are left out of it, since one
/// extra instruction renumbers every register after it.
std::vector<DiffRow> diff(const Listing& left, const Listing& right);

}  // namespace argand
