#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace argand {

/// Splits at spaces outside quotes. Throws Error for an unclosed quote.
std::vector<std::string> split_flags(std::string_view text);

}  // namespace argand
