#pragma once

#include "editor/model/editor_state.hpp"
#include "editor/view/palette.hpp"

namespace argand::editor {

/// Draws across the top of the current window, and leaves ImGui's cursor below the bar.
void draw_find_bar(EditorState& state, const Palette& palette, bool focused);

}  // namespace argand::editor
