#pragma once

#include <string_view>

#include "base/diagnostic.hpp"

namespace argand {

/// Adds a note on the cause and the cure to each of NVRTC's errors that shows a known mistake.
/// `source` is the text of `file`. The compiler's own words stay.
void explain_errors(Diagnostics& diagnostics, std::string_view file, std::string_view source);

}  // namespace argand
