#pragma once

#include "compile/target.hpp"
#include "source/outline.hpp"
#include "source/rewrite.hpp"
#include "source/sketch.hpp"

namespace argand {

/// Makes the predefined names work in all the ways that people use them: `real(z)`,
/// `complex<double>`, beside `using namespace std`. For the truth, it also widens float and double.
Rewrite rewrite_names(const Sketch& sketch, const Outline& outline, Target target);

/// What a parameter is called in generated code, where the C library may have taken its name.
std::string parameter_identifier(std::string_view name);

/// Puts the user's names back into a compiler's message.
std::string restore_names(std::string message);

}  // namespace argand
