#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace argand {

/// In lower case, without blanks, comments or the contents of strings.
struct FortranStatement {
  std::string text;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Joins continued lines, and splits at semicolons.
std::vector<FortranStatement> split_statements(std::string_view source, bool is_fixed_form);

}  // namespace argand
