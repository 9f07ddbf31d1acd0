#pragma once

#include "compile/original/entry_code.hpp"

namespace argand {

struct FortranEntry {
  EntryCall call;  ///< From C, by gfortran's calling convention.
  std::string symbol;
  Position position;
};

/// Finds the entry in the output of `gfortran -fdump-fortran-original`, where the compiler has
/// resolved every kind and implicit type. Throws SourceError.
FortranEntry find_fortran_entry(const Original& original, std::string_view dump, EntryRole role,
                                Precision preferred);

}  // namespace argand
