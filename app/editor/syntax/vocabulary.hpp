#pragma once

#include <map>
#include <string_view>

#include "editor/syntax/highlight.hpp"

namespace argand::editor {

struct Term {
  Style style;
  std::string_view origin;
};

using Vocabulary = std::map<std::string_view, Term>;

/// The names that a language and its libraries define. Fortran's are in lower case.
const Vocabulary& vocabulary(Language language);

/// Plain for a name outside the vocabulary.
Style style_of_name(std::string_view name, Language language);

}  // namespace argand::editor
