#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "editor/model/range.hpp"
#include "editor/syntax/highlight.hpp"
#include "editor/syntax/language.hpp"

namespace argand::editor {

struct Suggestion {
  std::string name;
  Style style;
  std::string_view origin;  ///< Such as "cuComplex.h". Empty for a word of the document.
};

struct Completion {
  Range prefix;
  std::vector<Suggestion> suggestions;  ///< Shortest first. With none, nothing is shown.
  std::size_t chosen = 0;
};

/// The names that extend the word ending at `cursor`. Offers nothing in comments and strings, in
/// the middle of a word, or for a word of fewer than `shortest_prefix` bytes.
Completion complete(std::string_view text, std::span<const Style> styles, std::size_t cursor,
                    Language language, std::size_t shortest_prefix);

}  // namespace argand::editor
