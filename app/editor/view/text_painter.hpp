#pragma once

#include <vector>

#include "editor/mark.hpp"
#include "editor/model/editor_state.hpp"
#include "editor/view/grid.hpp"

namespace argand::editor {

/// What the application adds to the text.
struct Annotations {
  std::vector<Mark> marks;
  int highlighted_line = 0;  ///< From 1; 0 for none.
};

struct Viewport {
  Grid grid;
  Box bounds;  ///< With the gutter, without the scrollbars.
  float gutter_right;
  const Palette* palette;
  bool focused;
  bool hovered;
};

/// Draws the lines in sight, with their gutter, selection, marks and cursor.
void paint_text(EditorState& state, const Annotations& annotations, const Viewport& viewport);

}  // namespace argand::editor
