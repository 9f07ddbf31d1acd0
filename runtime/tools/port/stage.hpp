#pragma once

#include <vector>

#include "tools/port/causes.hpp"

namespace argand::port {

/// A port's values on one device, each marked against the original's.
struct MarkedStage {
  bool on_gpu = false;
  Points values;
  std::vector<Mark> marks;
  bool is_strict = false;  ///< As in Difference.

  Indices with(Standing standing) const;
};

/// `host` is the port on the host, when the stage is the GPU's and the host could run it.
MarkedStage mark_stage(Bench& bench, Yardstick& yardstick, Opinion& port, const MarkedStage* host);

/// Fills in the status and the figures.
void summarise(const MarkedStage& stage, PortStage& summary);

/// What was set aside and why, and which side the truth favours there.
std::vector<std::string> set_aside_notes(Bench& bench, const Yardstick& yardstick,
                                         const MarkedStage& stage);

/// Of the inputs where the stage differs, which must be some, the one that is easiest to follow.
std::size_t plainest_difference(const Bench& bench, const MarkedStage& stage);

}  // namespace argand::port
