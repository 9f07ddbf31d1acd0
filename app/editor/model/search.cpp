#include "editor/model/search.hpp"

#include <string>

#include "editor/syntax/characters.hpp"

namespace argand::editor {
namespace {

bool splits_word(std::string_view text, std::size_t offset) {
  return offset > 0 && offset < text.size() && is_word(text[offset - 1]) && is_word(text[offset]);
}

}  // namespace

std::vector<Range> find_all(std::string_view text, std::string_view query, SearchOptions options) {
  const auto same = [&](char a, char b) {
    return options.match_case ? a == b : to_lower(a) == to_lower(b);
  };
  std::vector<Range> matches;
  for (std::size_t at = 0; !query.empty() && at + query.size() <= text.size();) {
    const std::size_t end = at + query.size();
    const bool found = std::ranges::equal(text.substr(at, query.size()), query, same) &&
                       !(options.whole_word && (splits_word(text, at) || splits_word(text, end)));
    if (found) matches.push_back({at, end});
    at = found ? end : at + 1;
  }
  return matches;
}

void select_match_from(Document& document, const std::vector<Range>& matches, std::size_t offset) {
  if (matches.empty()) return;
  const auto next = std::ranges::lower_bound(matches, offset, {}, &Range::begin);
  const Range match = next == matches.end() ? matches.front() : *next;
  document.select({match.begin, match.end});
}

void select_match_before(Document& document, const std::vector<Range>& matches,
                         std::size_t offset) {
  if (matches.empty()) return;
  const auto next = std::ranges::lower_bound(matches, offset, {}, &Range::begin);
  const Range match = next == matches.begin() ? matches.back() : *(next - 1);
  document.select({match.begin, match.end});
}

void replace_matches(Document& document, const std::vector<Range>& matches,
                     std::string_view replacement) {
  std::string text;
  std::size_t copied = 0;
  for (const Range match : matches) {
    text.append(document.buffer().slice({copied, match.begin})).append(replacement);
    copied = match.end;
  }
  document.replace_all_text(text.append(document.text(), copied));
}

}  // namespace argand::editor
