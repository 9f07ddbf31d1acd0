#pragma once

#include "tools/project/recording.hpp"

namespace argand::exporting {

struct LiveOriginal {
  Files files;        ///< The original, and the code that calls it.
  std::string cmake;  ///< Adds them to the test.
};

/// For a map sketch's C or C++ original that builds from its one file. Otherwise it throws
/// Unavailable, which says why not.
LiveOriginal make_live_original(const Sketch& sketch, const Recording& recording,
                                const std::stop_token& stop);

}  // namespace argand::exporting
