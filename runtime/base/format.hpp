#pragma once

#include <format>
#include <string>
#include <string_view>

namespace argand {

std::string format_arguments(std::string_view pattern, std::format_args arguments);

/// std::format, out of line. Inline, it adds seconds to the build of every file that calls it.
template <class... Values>
std::string formatted(std::format_string<const Values&...> pattern, const Values&... values) {
  return format_arguments(pattern.get(), std::make_format_args(values...));
}

}  // namespace argand
