#pragma once

#include <cstdlib>
#include <string>

namespace argand {

/// An environment variable's value, or `fallback` if it is unset or empty.
inline std::string environment_value(const char* variable, const std::string& fallback = {}) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0' ? value : fallback;
}

}  // namespace argand
