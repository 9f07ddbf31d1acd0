#pragma once

#include <string_view>
#include <vector>

#include "editor/model/document.hpp"

namespace argand::editor {

struct SearchOptions {
  bool match_case = false;
  bool whole_word = false;

  bool operator==(const SearchOptions&) const = default;
};

/// In order, and without overlaps. An empty query matches nothing.
std::vector<Range> find_all(std::string_view text, std::string_view query, SearchOptions options);

/// Selects the first match that starts at or after `offset`, wrapping round.
void select_match_from(Document& document, const std::vector<Range>& matches, std::size_t offset);
/// Selects the last match that starts before `offset`, wrapping round.
void select_match_before(Document& document, const std::vector<Range>& matches, std::size_t offset);

/// One undoable step.
void replace_matches(Document& document, const std::vector<Range>& matches,
                     std::string_view replacement);

}  // namespace argand::editor
