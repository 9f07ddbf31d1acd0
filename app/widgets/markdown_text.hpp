#pragma once

#include <imgui.h>

#include <span>
#include <string>

#include "widgets/markdown.hpp"

namespace argand::ui {

struct TextLook {
  float scale = 1;  ///< Of the window's text size.
  ImU32 tint = 0;
  bool is_strong = false;
};

/// Wraps styled text to the room that is left, as one item. Returns the link that was clicked.
std::string draw_runs(std::span<const markdown::Run> runs, const TextLook& look);

inline void draw_run(const markdown::Run& run, const TextLook& look) { draw_runs({&run, 1}, look); }

struct TextWidths {
  float whole = 0;         ///< On one line.
  float longest_word = 0;  ///< The least that it can be wrapped to.
};

TextWidths widths_of(std::span<const markdown::Run> runs, const TextLook& look);

}  // namespace argand::ui
