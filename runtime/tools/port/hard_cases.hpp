#pragma once

#include <stop_token>
#include <vector>

#include "tools/port/port.hpp"

namespace argand {

/// The stages' inputs, less those that they set aside for this port, and those at which the
/// original is itself at the end of its range. Throws as check_port does.
std::vector<Point> hard_cases(Runtime& runtime, const Sketch& sketch, const PortOptions& options,
                              const std::stop_token& stop);

}  // namespace argand
