#pragma once

#include "workers/shadow/records.hpp"

namespace argand::shadow {

/// Gives shadows to the results of a call. `now` is the call, and its results are already in the
/// caller's memory.
void answer_call(const Followed& now, const Answer& answer);

}  // namespace argand::shadow
