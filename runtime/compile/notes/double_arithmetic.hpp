#pragma once

#include <string_view>

namespace argand {

/// Whether a PTX instruction is arithmetic in double, other than that inside CUDA's float
/// functions.
bool computes_in_double(std::string_view instruction);

}  // namespace argand
