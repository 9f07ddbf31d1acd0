// The commoner functions of CUDA's maths and of the library, for a whole warp at once.
#pragma once

#include <string_view>

#include "workers/shadow/numbers/truths.hpp"

namespace argand::shadow {

/// Each argument's parts in turn, as in Arguments.
using WarpArguments = std::array<Truths, 4>;

/// A real result has only `re`.
struct ComplexTruths {
  Truths re;
  Truths im;
};

/// It gives up on a lane, with a part that is not ordinary, wherever it might lose digits or the
/// sign of a zero.
using WarpFunction = ComplexTruths (*)(const WarpArguments&);

/// By an Answer's key. Null if there is none.
WarpFunction find_warp_function(std::string_view key);

}  // namespace argand::shadow
