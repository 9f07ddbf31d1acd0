#pragma once

#include "source/sketch.hpp"

namespace argand {

/// A GPU flushes floats only, and fast math implies it.
inline bool flushes_subnormals(const Switches& switches, Precision precision) {
  return (switches.flush_to_zero || switches.fast_math) && precision == Precision::float32;
}

}  // namespace argand
