#pragma once

#include <mpc.h>

#include <string_view>

namespace argand {

/// A function of argand/special.hpp by Arb, rounded to the precision of `result`. The working
/// precision rises until Arb's own bound proves all but the last few bits, normwise. Gives NaN
/// where it can't. Poles, infinite arguments and signed zeros follow the library's conventions.
/// `parameter` is the function's other argument, if it has one.
///
/// FLINT is loaded by the first call, which throws Error if it is missing. Any thread may call.
void special_truth(std::string_view name, mpc_ptr result, mpc_srcptr z, mpfr_srcptr parameter);

}  // namespace argand
