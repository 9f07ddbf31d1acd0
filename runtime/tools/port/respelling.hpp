#pragma once

#include <optional>
#include <string>

#include "source/sketch.hpp"

/// A sketch with some of its words replaced, to see whether that mends it.
namespace argand::port {

struct Respelling {
  Sketch sketch;
  /// The replaced word that is likeliest to matter. Empty if none was replaced.
  std::string word;
  std::string replacement;
  std::optional<Position> position;
  std::size_t count = 0;
};

/// Every float type, literal and function made double, and a short pi or e given all its digits.
Respelling in_double(const Sketch& sketch);

/// Fast math and flushing off, and intrinsics such as `__sinf` replaced by the accurate functions.
Respelling without_fast_math(const Sketch& sketch);

}  // namespace argand::port
