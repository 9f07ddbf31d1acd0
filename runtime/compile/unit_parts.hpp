#pragma once

#include <string>
#include <string_view>

#include "compile/unit.hpp"

/// What map units and kernel units are both made of.
namespace argand {

/// Generated code gets a file name of its own, so that no error lands on the wrong line.
constexpr std::string_view start_generated = "\n#line 1 \"argand-generated\"\n";

/// A directive and the indent after which text counts as being at `position` in the sketch.
std::string resume_sketch(Position position);

/// Declares `real` and `complex`.
std::string predefined_names(const Outline& outline, Precision precision, Target target);

/// All of a unit but its body and its blame.
Unit start_unit(const Sketch& sketch, const Outline& outline, Precision precision, Target target);

}  // namespace argand
