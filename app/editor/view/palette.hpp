#pragma once

#include <imgui.h>

#include <array>

#include "editor/syntax/highlight.hpp"

namespace argand::editor {

struct Palette {
  std::array<ImU32, static_cast<std::size_t>(Style::setting_value) + 1> text;
  ImU32 line_number;
  ImU32 cursor;
  ImU32 current_line;
  ImU32 highlighted_line;
  ImU32 selection;
  ImU32 idle_selection;
  ImU32 match;
  ImU32 outline;
  ImU32 guide;
  ImU32 error;
  ImU32 warning;
  ImU32 panel;
  ImU32 field;

  ImU32 of(Style style) const { return text.at(static_cast<std::size_t>(style)); }
};

/// Dark or light, to suit the background that the style gives a child window.
const Palette& palette_for_style(const ImGuiStyle& style);

}  // namespace argand::editor
