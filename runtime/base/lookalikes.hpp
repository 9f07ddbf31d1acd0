#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace argand {

/// A character that pages and word processors put where a program needs a plain one.
struct Lookalike {
  std::size_t offset = 0;
  std::string name;  ///< As in "a typographic minus sign (−, U+2212)".
  std::string cure;  ///< A sentence or two.
};

/// The first in `text`, which is UTF-8.
std::optional<Lookalike> find_lookalike(std::string_view text);

}  // namespace argand
