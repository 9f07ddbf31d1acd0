#pragma once

#include "editor/model/editor_state.hpp"

namespace argand::editor {

/// Runs this frame's keys and characters in the order they came, and keeps ImGui's keyboard
/// navigation away from them. Keys without a binding are left for the application.
void take_keyboard_input(EditorState& state);

}  // namespace argand::editor
