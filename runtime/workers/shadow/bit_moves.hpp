#pragma once

#include "workers/shadow/records.hpp"

namespace argand::shadow {

/// For the instructions that see a float only as bits. Moves of whole numbers and masks of the sign
/// keep their shadows, and anything else loses them.
void follow_bits(const Followed& now);

}  // namespace argand::shadow
