#pragma once

#include <optional>
#include <string_view>

namespace argand {

struct C99Function {
  std::string_view name;  ///< As a sketch spells it.
  bool returns_real = false;
};

/// A function or macro of complex.h at any precision, such as csqrtf or CMPLX.
std::optional<C99Function> c99_function(std::string_view name);

bool is_imaginary_unit(std::string_view name);

}  // namespace argand
