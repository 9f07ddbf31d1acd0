#pragma once

#include <string>

#include "compile/target.hpp"
#include "source/outline.hpp"
#include "source/sketch.hpp"

namespace argand {

/// Code that declares the special functions which the sketch or its own headers name, and so empty
/// for most sketches. One that the sketch defines for itself is left out, so that its own is
/// called. The standard library has none of them, so for Target::host it is always empty.
std::string special_declarations(const Sketch& sketch, const Outline& outline, Target target);

}  // namespace argand
