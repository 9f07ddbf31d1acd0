#pragma once

#include <functional>

#include "live/task.hpp"
#include "state/document.hpp"

namespace argand::ui {

/// Fills the pane with the editor, and under it what `footer` draws, which scrolls if it needs more
/// than half. `name` is the editor's landmark.
void draw_editor_and_footer(Document& document, const char* name, bool has_editor,
                            const std::function<void()>& footer);

/// A document's errors and warnings, each with its cause and cure. A click goes to the place.
/// `problem` may be null, and is shown if it has no place in the text.
void draw_messages(Document& document, const Diagnostics& diagnostics, const Problem* problem);

/// A link to the next place that a draft has left for the user, if there is one.
void draw_draft_tasks(Document& document);

}  // namespace argand::ui
