#pragma once

#include "compile/original/build.hpp"

namespace argand {

/// As `build_original`, for another machine: Fortran is linked without libgfortran if the routine
/// needs it only to print or to stop. A warning says if it needs more.
BuiltOriginal prebuild_original(const Original& original, Precision preferred, EntryRole role);

}  // namespace argand
