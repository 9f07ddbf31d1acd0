#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "numbers/scalar.hpp"

namespace argand {

/// Splits a line at each separator outside quotes and brackets, and drops empty cells at the end.
/// A space as the separator stands for any run of blanks.
std::vector<std::string> split_cells(std::string_view line, char separator);

/// A cell's number, and how it was written.
struct Cell {
  Point value;
  bool is_complex = false;  ///< Written with an imaginary part, even if that is zero.
  bool has_decimal_point = false;
  bool has_decimal_comma = false;
};

/// Empty unless the cell is a real or complex number.
std::optional<Cell> parse_cell(std::string_view text);

}  // namespace argand
