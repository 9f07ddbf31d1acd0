#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace argand {

/// An `#include` in C, C++ or CUDA text.
struct IncludeDirective {
  enum class Form { quoted, angled, macro };

  std::string name;  ///< Without its quotes or brackets.
  Form form = Form::quoted;
  std::size_t begin = 0;       ///< The offset of the `#`.
  std::size_t name_begin = 0;  ///< That of the opening quote or bracket.
  std::size_t end = 0;

  /// Whether it may be a file that the user edits, and so not a library's.
  bool may_be_own() const { return form != Form::angled || name.starts_with('/'); }
};

std::vector<IncludeDirective> include_directives(std::string_view text);

/// If so, equal text doesn't mean equal code.
bool may_include_own_file(std::string_view text);

}  // namespace argand
