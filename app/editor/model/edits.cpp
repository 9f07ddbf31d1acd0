#include "editor/model/edits.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "editor/syntax/brackets.hpp"
#include "editor/syntax/characters.hpp"
#include "editor/syntax/fortran.hpp"
#include "editor/syntax/highlight.hpp"

namespace argand::editor {
namespace {

constexpr std::string_view indent_level = "  ";

struct Change {
  Range range;
  std::string_view text;
};

/// Makes ordered changes as one edit, and keeps the selection on the text that it covered.
void apply_changes(Document& document, const std::vector<Change>& changes) {
  if (changes.empty()) return;
  const Range span{changes.front().range.begin, changes.back().range.end};
  std::string text;
  std::size_t copied = span.begin;
  for (const Change& change : changes) {
    text.append(document.buffer().slice({copied, change.range.begin})).append(change.text);
    copied = change.range.end;
  }
  const Selection selection = document.selection();
  const auto follow = [&](std::size_t offset) {
    std::size_t moved = offset;
    for (const auto& [range, inserted] : changes) {
      if (offset < range.begin || (offset == range.begin && !selection.empty())) break;
      moved = moved + inserted.size() - (std::min(offset, range.end) - range.begin);
    }
    return moved;
  };
  document.replace(span, text, EditKind::single,
                   Selection{follow(selection.anchor), follow(selection.cursor)});
}

struct TouchedLines {
  int first = 0;
  int last = 0;
  Range range;  ///< Without the last line's ending.
};

/// Leaves out a last line of which nothing is selected.
TouchedLines touched_lines(const Document& document) {
  const TextBuffer& buffer = document.buffer();
  const Range selected = document.selection().range();
  const int first = buffer.line_of(selected.begin);
  const int last = buffer.line_of(selected.empty() ? selected.end : selected.end - 1);
  return {first, last, {buffer.line(first).begin, buffer.line(last).end}};
}

/// The selection, once the text at `from` is at `to`.
Selection carried(Selection selection, std::size_t from, std::size_t to) {
  return {selection.anchor - from + to, selection.cursor - from + to};
}

/// Those that are touched, but for blank lines among several.
std::vector<int> selected_lines(const Document& document) {
  const TextBuffer& buffer = document.buffer();
  const auto [first, last, range] = touched_lines(document);
  std::vector<int> lines;
  for (int line = first; line <= last; ++line) {
    if (first == last || buffer.indentation(line) != buffer.line(line)) lines.push_back(line);
  }
  return lines;
}

std::string_view level_like(std::string_view indentation) {
  return indentation.ends_with('\t') ? "\t" : indent_level;
}

/// The start of the last level of some indentation.
std::size_t last_level_start(const TextBuffer& buffer, Range blanks) {
  const std::string_view text = buffer.slice(blanks);
  if (text.empty()) return blanks.end;
  const std::size_t spaces =
      text.size() - run_start(text, text.size(), [](char c) { return c == ' '; });
  return blanks.end - (spaces == 0 ? 1 : (spaces - 1) % indent_level.size() + 1);
}

/// The part of a line before `end`, without its comments and the blanks around it.
std::string code_before(const Document& document, std::size_t end, Language language) {
  const std::vector<Style> styles = highlight(document.text(), language);
  std::string code;
  const TextBuffer& buffer = document.buffer();
  for (std::size_t at = buffer.indentation(buffer.line_of(end)).end; at < end; ++at) {
    if (styles[at] != Style::comment) code += document.text()[at];
  }
  code.resize(run_start(code, code.size(), is_blank));
  return code;
}

bool align_closing_brace(Document& document, Language language) {
  const TextBuffer& buffer = document.buffer();
  const Range blanks = buffer.indentation(document.cursor_line());
  if (!document.selection().empty() || document.cursor() != blanks.end) return false;
  const std::string closed = document.text().substr(0, blanks.end) + '}';
  const auto opener = matching_bracket(closed, highlight(closed, language), blanks.end);
  if (!opener) return false;
  const std::string_view wanted = buffer.slice(buffer.indentation(buffer.line_of(*opener)));
  document.replace(blanks, std::string(wanted) + '}', EditKind::typing);
  return true;
}

/// The comment sign at the start of a line, with a space after it; empty if there is none.
Range comment_sign(const TextBuffer& buffer, int line, Language language) {
  const Range whole = buffer.line(line);
  Range sign{buffer.indentation(line).end, buffer.indentation(line).end};
  const std::string_view code = buffer.slice({sign.begin, whole.end});
  if (language == Language::fortran_fixed) {
    // A space after the sign belongs to the columns that fixed form counts.
    return {whole.begin, whole.begin + (is_fixed_form_comment(buffer.slice(whole)) ? 1 : 0)};
  }
  const std::string_view spelling = is_fortran(language) ? "!" : "//";
  if (!code.starts_with(spelling)) return sign;
  sign.end += spelling.size() + (code.substr(spelling.size()).starts_with(' ') ? 1 : 0);
  return sign;
}

}  // namespace

void type_text(Document& document, std::string_view text, Language language) {
  if (text == "}" && align_closing_brace(document, language)) return;
  document.replace(document.selection().range(), text, EditKind::typing);
}

void paste_text(Document& document, std::string_view text) {
  if (text.empty()) return;
  std::string converted;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n') {
      converted += document.buffer().line_ending();
    } else if (!text.substr(at).starts_with("\r\n")) {
      converted += text[at];
    }
  }
  document.replace(document.selection().range(), converted);
}

void break_line(Document& document, Language language) {
  const TextBuffer& buffer = document.buffer();
  Range range = document.selection().range();
  Range blanks = buffer.indentation(buffer.line_of(range.begin));
  blanks.end = std::min(blanks.end, range.begin);
  const std::string fresh_line = std::string(buffer.line_ending()).append(buffer.slice(blanks));

  const std::string code = code_before(document, range.begin, language);
  const bool opens = is_fortran(language)
                         ? opens_fortran_block(code)
                         : code.ends_with('{') || code.ends_with('(') || code.ends_with('[');
  std::string text = fresh_line;
  if (opens) text += level_like(fresh_line);
  if (range.begin == blanks.end) {
    range.begin = blanks.begin;  // Leave no line of blanks behind.
  } else {
    range.end = run_end(document.text(), range.end, is_blank);
  }
  const std::size_t cursor = range.begin + text.size();
  if (code.ends_with('{') && document.text()[range.end] == '}') text += fresh_line;
  document.replace(range, text, EditKind::single, Selection{cursor, cursor});
}

void erase_to(Document& document, std::size_t offset) {
  if (document.selection().empty()) {
    document.replace(Selection{offset, document.cursor()}.range(), "", EditKind::erasing);
  } else {
    document.replace(document.selection().range(), "");
  }
}

void erase_backwards(Document& document) {
  const std::size_t cursor = document.cursor();
  const Range blanks = document.buffer().indentation(document.cursor_line());
  const bool in_indentation = cursor > blanks.begin && cursor <= blanks.end;
  erase_to(document, in_indentation ? last_level_start(document.buffer(), {blanks.begin, cursor})
                                    : previous_character(document.text(), cursor));
}

void indent(Document& document) {
  const TextBuffer& buffer = document.buffer();
  if (document.selection().empty()) {
    const Range before{buffer.line(document.cursor_line()).begin, document.cursor()};
    const std::string_view level = level_like(buffer.slice(before));
    const auto column = static_cast<std::size_t>(buffer.column_of(document.cursor()));
    document.replace(document.selection().range(), level.substr(column % level.size()),
                     EditKind::typing);
    return;
  }
  std::vector<Change> changes;
  for (const int line : selected_lines(document)) {
    const Range blanks = buffer.indentation(line);
    changes.push_back({{blanks.begin, blanks.begin}, level_like(buffer.slice(blanks))});
  }
  apply_changes(document, changes);
}

void unindent(Document& document) {
  std::vector<Change> changes;
  for (const int line : selected_lines(document)) {
    const Range blanks = document.buffer().indentation(line);
    changes.push_back({{last_level_start(document.buffer(), blanks), blanks.end}, ""});
  }
  apply_changes(document, changes);
}

void toggle_comment(Document& document, Language language) {
  const TextBuffer& buffer = document.buffer();
  const std::vector<int> lines = selected_lines(document);
  bool all_comments = true;
  std::size_t margin = language == Language::fortran_fixed ? 0 : std::string::npos;
  for (const int line : lines) {
    all_comments = all_comments && !comment_sign(buffer, line, language).empty();
    margin = std::min(margin, buffer.indentation(line).size());
  }

  std::string_view sign = is_fortran(language) ? "! " : "// ";
  if (language == Language::fortran_fixed) sign = "C";
  std::vector<Change> changes;
  for (const int line : lines) {
    const std::size_t at = buffer.line(line).begin + margin;
    changes.push_back(all_comments ? Change{comment_sign(buffer, line, language), ""}
                                   : Change{{at, at}, sign});
  }
  apply_changes(document, changes);
}

void duplicate_lines(Document& document) {
  const Range lines = touched_lines(document).range;
  const std::string copy =
      std::string(document.buffer().slice(lines)).append(document.buffer().line_ending());
  document.replace({lines.begin, lines.begin}, copy, EditKind::single,
                   carried(document.selection(), 0, copy.size()));
}

void erase_lines(Document& document) {
  const TextBuffer& buffer = document.buffer();
  auto [first, last, range] = touched_lines(document);
  if (last + 1 < buffer.line_count()) {
    range.end = buffer.line(last + 1).begin;
  } else if (first > 0) {
    range.begin = buffer.line(first - 1).end;
  }
  document.replace(range, "");
}

void move_lines(Document& document, int step) {
  const TextBuffer& buffer = document.buffer();
  const auto [first, last, lines] = touched_lines(document);
  const int neighbour = step < 0 ? first - 1 : last + 1;
  if (neighbour < 0 || neighbour >= buffer.line_count()) return;
  const Range upper = step < 0 ? buffer.line(neighbour) : lines;
  const Range lower = step < 0 ? lines : buffer.line(neighbour);
  const std::string swapped = std::string(buffer.slice(lower))
                                  .append(buffer.slice({upper.end, lower.begin}))
                                  .append(buffer.slice(upper));
  Selection after =
      carried(document.selection(), lines.begin, step < 0 ? upper.begin : lower.end - lines.size());
  // A selection that took in its line's ending has none to take on the last line.
  after = {std::min(after.anchor, buffer.text().size()),
           std::min(after.cursor, buffer.text().size())};
  document.replace({upper.begin, lower.end}, swapped, EditKind::single, after);
}

}  // namespace argand::editor
