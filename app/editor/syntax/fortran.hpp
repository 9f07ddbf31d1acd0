#pragma once

#include <span>
#include <string_view>

#include "editor/syntax/highlight.hpp"

namespace argand::editor {

void highlight_fortran(std::string_view text, Language language, std::span<Style> styles);

/// Whether the first column makes the line a comment.
bool is_fixed_form_comment(std::string_view line);

/// Whether the lines after a statement, given without comment or indentation, are indented.
bool opens_fortran_block(std::string_view statement);

}  // namespace argand::editor
