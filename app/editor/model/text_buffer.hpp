#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "editor/model/range.hpp"

namespace argand::editor {

inline constexpr int tab_width = 4;

/// The screen column that follows `c`, the first byte of a character drawn at `column`.
constexpr int column_after(int column, char c) {
  return c == '\t' ? column + tab_width - column % tab_width : column + 1;
}

/// Text, kept byte for byte, with an index of its lines. Lines and columns count from 0, and a
/// line number out of range means the nearest line.
class TextBuffer {
 public:
  explicit TextBuffer(std::string text = {});

  const std::string& text() const { return text_; }
  std::string_view slice(Range range) const;
  void replace(Range range, std::string_view text);

  int line_count() const { return static_cast<int>(line_starts_.size()); }
  int line_of(std::size_t offset) const;
  /// Without the line ending.
  Range line(int index) const;
  /// The blanks that start a line.
  Range indentation(int index) const;
  /// That of the first line: LF or CR LF.
  std::string_view line_ending() const;

  /// The screen column, with tabs expanded.
  int column_of(std::size_t offset) const;
  /// The character boundary nearest to a screen column.
  std::size_t offset_at_column(int index, float column) const;
  /// The start of the character that holds a byte of a line, or the nearer end of the line.
  std::size_t offset_at_byte(int index, int byte) const;
  int widest_line_columns() const;

 private:
  void index_lines();

  std::string text_;
  std::vector<std::size_t> line_starts_;
};

}  // namespace argand::editor
