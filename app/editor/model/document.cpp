#include "editor/model/document.hpp"

#include <utility>

#include "editor/syntax/characters.hpp"

namespace argand::editor {

void Document::select(Selection selection) {
  selection_ = {character_start(text(), selection.anchor),
                character_start(text(), selection.cursor)};
  goal_column_.reset();
  history_.close_step();
}

void Document::move_to(std::size_t offset, bool extend) {
  select({extend ? selection_.anchor : offset, offset});
}

void Document::move_by_lines(int lines, bool extend) {
  const int goal = goal_column_.value_or(buffer_.column_of(cursor()));
  const int line = cursor_line() + lines;
  if (line < 0) {
    move_to(0, extend);
  } else if (line >= buffer_.line_count()) {
    move_to(text().size(), extend);
  } else {
    move_to(buffer_.offset_at_column(line, static_cast<float>(goal)), extend);
  }
  goal_column_ = goal;
}

void Document::replace(Range range, std::string_view text, EditKind kind,
                       std::optional<Selection> after) {
  const std::size_t end = range.begin + text.size();
  Edit edit{range.begin, std::string(buffer_.slice(range)), std::string(text), selection_,
            after.value_or(Selection{end, end})};
  if (edit.removed == edit.inserted) {
    select(edit.after);
    return;
  }
  apply(range, edit.inserted, edit.after);
  history_.record(std::move(edit), kind);
}

void Document::replace_all_text(std::string_view text) {
  const std::string_view old = buffer_.text();
  const std::size_t shorter = std::min(old.size(), text.size());
  std::size_t head = 0;
  while (head < shorter && old[head] == text[head]) ++head;
  std::size_t tail = 0;
  while (head + tail < shorter && old[old.size() - 1 - tail] == text[text.size() - 1 - tail]) {
    ++tail;
  }

  const TextBuffer next{std::string(text)};
  const auto follow = [&](std::size_t offset) {
    if (offset <= head) return offset;
    if (offset >= old.size() - tail) return offset + text.size() - old.size();
    const int line = buffer_.line_of(offset);
    return next.offset_at_column(line, static_cast<float>(buffer_.column_of(offset)));
  };
  replace({head, old.size() - tail}, text.substr(head, text.size() - tail - head), EditKind::single,
          Selection{follow(selection_.anchor), follow(selection_.cursor)});
}

void Document::reset(std::string text) {
  buffer_ = TextBuffer(std::move(text));
  history_ = {};
  select({});
  ++revision_;
}

void Document::undo() {
  if (const auto edit = history_.undo()) {
    apply({edit->offset, edit->offset + edit->inserted.size()}, edit->removed, edit->before);
  }
}

void Document::redo() {
  if (const auto edit = history_.redo()) {
    apply({edit->offset, edit->offset + edit->removed.size()}, edit->inserted, edit->after);
  }
}

void Document::apply(Range range, std::string_view text, Selection after) {
  buffer_.replace(range, text);
  selection_ = {character_start(buffer_.text(), after.anchor),
                character_start(buffer_.text(), after.cursor)};
  goal_column_.reset();
  ++revision_;
}

}  // namespace argand::editor
