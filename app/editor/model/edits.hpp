#pragma once

#include <string_view>

#include "editor/model/document.hpp"
#include "editor/syntax/language.hpp"

// The edits that know about indentation and comments. Each is one change to the document.

namespace argand::editor {

/// A `}` that starts its line also lines up with the line of its `{`.
void type_text(Document& document, std::string_view text, Language language);
/// Converts line endings to the document's.
void paste_text(Document& document, std::string_view text);
/// Keeps the indentation, and adds a level after a line that opens a block.
void break_line(Document& document, Language language);

/// Erases the selection, or with none, the text between the cursor and `offset`.
void erase_to(Document& document, std::size_t offset);
/// Backspace. Within indentation it takes a whole level.
void erase_backwards(Document& document);

/// Indents the selected lines, or with no selection, moves on to the next indentation stop.
void indent(Document& document);
void unindent(Document& document);
/// Comments the selected lines out, or back in if all of them are comments.
void toggle_comment(Document& document, Language language);

// Edits of every line that the selection touches.

/// The selection goes with the lower copy.
void duplicate_lines(Document& document);
void erase_lines(Document& document);
/// Swaps them with the line above, for -1, or below, for 1.
void move_lines(Document& document, int step);

}  // namespace argand::editor
