#pragma once

#include "editor/model/completion.hpp"
#include "editor/view/grid.hpp"

namespace argand::editor {

/// Lists the suggestions, if there are any, under the word being typed or else above it.
void draw_completion_popup(const Completion& completion, Box word, const Palette& palette);

}  // namespace argand::editor
