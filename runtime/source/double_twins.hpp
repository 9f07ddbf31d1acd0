#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace argand {

/// The double-precision name for a single-precision type or function of C or CUDA, such as `cexp`
/// for `cexpf`. It is the empty string for a conversion that is then not needed.
std::optional<std::string> double_twin(std::string_view name);

/// A floating-point literal without its f, if it has one.
std::optional<std::string> without_float_suffix(std::string_view literal);

}  // namespace argand
