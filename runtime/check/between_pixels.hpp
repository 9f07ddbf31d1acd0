#pragma once

#include "check/judge.hpp"

namespace argand {

/// At some sizes every pixel's input is a round number, such as 3.875, on which even a bad formula
/// is exact. This then tries inputs beside them, and gives the worst if most of those are worse
/// than any pixel. One that is merely unlucky, as beside a zero, is left to the hunt.
std::optional<HuntResult> error_between_pixels(const Evidence& evidence, Measure measure,
                                               const Limits& limits);

}  // namespace argand
