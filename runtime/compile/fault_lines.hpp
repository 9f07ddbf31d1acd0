#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace argand {

/// Turns an UnplacedFault's text into a diagnostic on the sketch's line. Other text is unchanged.
std::string place_fault(std::string_view text, const std::string& shared_object);

}  // namespace argand
