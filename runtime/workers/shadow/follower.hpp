#pragma once

#include "workers/ptx/machine/observer.hpp"

namespace argand::shadow {

struct Records;

/// The observer that keeps a block's shadows.
std::unique_ptr<ptx::Observer> make_follower(ptx::Block& block, Records& records);

}  // namespace argand::shadow
