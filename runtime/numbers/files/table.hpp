#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "numbers/files/cells.hpp"

namespace argand {

/// The numbers in a text file, without its titles, headings, comments and row labels.
struct Table {
  std::size_t columns = 0;
  std::vector<Cell> cells;         ///< Row by row.
  std::vector<std::size_t> lines;  ///< The file's line number for each row.
  std::string last_skipped;        ///< Why the line above the numbers is not among them.
  bool has_named_parts = false;    ///< The heading calls the two columns real and imaginary.
  std::string why_not_parts;       ///< Set if the heading says that they are something else.
};

/// What the buffer suggests that a line holds. It settles whether `1,5` is one number or two.
enum class LineContent { one_real, one_complex, other };

/// Works out the separator and the decimal mark. Throws Error with the line, also as soon as it
/// has more than `most_cells`.
Table parse_table(std::string_view text, LineContent expected, std::size_t most_cells);

}  // namespace argand
