#pragma once

#include "source/routines.hpp"

namespace argand {

/// For C and C++.
std::vector<Routine> scan_c_routines(std::string_view text);

std::vector<Routine> scan_fortran_routines(std::string_view text, bool is_fixed_form);

}  // namespace argand
