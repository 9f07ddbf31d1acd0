#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "editor/model/history.hpp"
#include "editor/model/text_buffer.hpp"

namespace argand::editor {

/// Text, a selection and a history. Every change goes through here, so every one can be undone.
class Document {
 public:
  const TextBuffer& buffer() const { return buffer_; }
  const std::string& text() const { return buffer_.text(); }
  /// Grows with each change to the text.
  std::uint64_t revision() const { return revision_; }

  Selection selection() const { return selection_; }
  std::string_view selected_text() const { return buffer_.slice(selection_.range()); }
  std::size_t cursor() const { return selection_.cursor; }
  int cursor_line() const { return buffer_.line_of(cursor()); }

  void select(Selection selection);
  void move_to(std::size_t offset, bool extend = false);
  /// Aims for the column where a run of such moves began, so that short lines don't lose it.
  void move_by_lines(int lines, bool extend);

  /// Leaves the cursor after the new text, unless `after` says otherwise.
  void replace(Range range, std::string_view text, EditKind kind = EditKind::single,
               std::optional<Selection> after = std::nullopt);
  /// Edits only the part that differs, so that the cursor stays near its place.
  void replace_all_text(std::string_view text);
  /// Also forgets the history.
  void reset(std::string text);

  void undo();
  void redo();

 private:
  void apply(Range range, std::string_view text, Selection after);

  TextBuffer buffer_;
  History history_;
  Selection selection_;
  std::optional<int> goal_column_;
  std::uint64_t revision_ = 1;
};

}  // namespace argand::editor
