#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "editor/syntax/highlight.hpp"

namespace argand::editor {

/// The partner of the bracket at `offset`. Brackets in comments and strings don't count.
inline std::optional<std::size_t> matching_bracket(std::string_view text,
                                                   std::span<const Style> styles,
                                                   std::size_t offset) {
  constexpr std::string_view pairs = "()[]{}";
  if (offset >= text.size() || !is_code(styles[offset])) return std::nullopt;
  const std::size_t index = pairs.find(text[offset]);
  if (index == std::string_view::npos) return std::nullopt;

  const bool opens = index % 2 == 0;
  const char partner = pairs[opens ? index + 1 : index - 1];
  int depth = 0;
  // Going backwards, the unsigned offset wraps round after 0, which ends the loop.
  for (std::size_t at = offset; at < text.size(); at = opens ? at + 1 : at - 1) {
    if (!is_code(styles[at])) continue;
    if (text[at] == text[offset]) ++depth;
    if (text[at] == partner && --depth == 0) return at;
  }
  return std::nullopt;
}

}  // namespace argand::editor
