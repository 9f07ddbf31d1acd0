#pragma once

#include <string>
#include <vector>

/// The worker's side of BigReal in prelude/cpu_interface.hpp, over MPFR and MPC.
namespace argand {

void set_big_precision(int bits);

/// Both parts of the last result that a sketch reported, in decimal. Empty if there is none.
std::vector<std::string> take_reported_digits();

}  // namespace argand
