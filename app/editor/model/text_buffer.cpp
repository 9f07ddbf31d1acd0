#include "editor/model/text_buffer.hpp"

#include <utility>

#include "editor/syntax/characters.hpp"

namespace argand::editor {

TextBuffer::TextBuffer(std::string text) : text_(std::move(text)) { index_lines(); }

std::string_view TextBuffer::slice(Range range) const {
  return std::string_view(text_).substr(range.begin, range.size());
}

void TextBuffer::replace(Range range, std::string_view text) {
  text_.replace(range.begin, range.size(), text);
  index_lines();
}

void TextBuffer::index_lines() {
  line_starts_.assign(1, 0);
  for (auto at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
    line_starts_.push_back(at + 1);
  }
}

int TextBuffer::line_of(std::size_t offset) const {
  const auto next_line = std::ranges::upper_bound(line_starts_, offset);
  return static_cast<int>(next_line - line_starts_.begin()) - 1;
}

Range TextBuffer::line(int index) const {
  const auto row = static_cast<std::size_t>(std::clamp(index, 0, line_count() - 1));
  if (row + 1 == line_starts_.size()) return {line_starts_[row], text_.size()};
  return {line_starts_[row], previous_character(text_, line_starts_[row + 1])};
}

Range TextBuffer::indentation(int index) const {
  const std::size_t begin = line(index).begin;
  return {begin, run_end(text_, begin, is_blank)};
}

std::string_view TextBuffer::line_ending() const {
  return line_count() > 1 && text_[line(0).end] == '\r' ? "\r\n" : "\n";
}

int TextBuffer::column_of(std::size_t offset) const {
  int column = 0;
  for (auto at = line(line_of(offset)).begin; at < offset; at = next_character(text_, at)) {
    column = column_after(column, text_[at]);
  }
  return column;
}

std::size_t TextBuffer::offset_at_column(int index, float column) const {
  const Range range = line(index);
  int left = 0;
  for (std::size_t at = range.begin; at < range.end; at = next_character(text_, at)) {
    const int right = column_after(left, text_[at]);
    if (2 * column < static_cast<float>(left + right)) return at;
    left = right;
  }
  return range.end;
}

std::size_t TextBuffer::offset_at_byte(int index, int byte) const {
  const Range range = line(index);
  const auto into_line = std::min(static_cast<std::size_t>(std::max(byte, 0)), range.size());
  return character_start(text_, range.begin + into_line);
}

int TextBuffer::widest_line_columns() const {
  int widest = 0;
  for (int index = 0; index < line_count(); ++index) {
    widest = std::max(widest, column_of(line(index).end));
  }
  return widest;
}

}  // namespace argand::editor
