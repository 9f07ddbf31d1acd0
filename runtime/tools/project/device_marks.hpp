#pragma once

#include <vector>

#include "source/outline.hpp"
#include "source/rewrite.hpp"

namespace argand::exporting {

/// NVRTC takes unmarked code to be device code, and nvcc takes it to be host code. These edits add
/// `__device__` to the functions, methods and globals that have no such mark.
std::vector<Rewrite::Edit> device_marks(const Outline& outline);

}  // namespace argand::exporting
