#pragma once

#include "sketch/sketch.hpp"

namespace argand {

/// Fills in `sketch` from the TOML in its leading `/* argand ... */` comment, if it has one.
void read_front_matter(Sketch& sketch);

}  // namespace argand
