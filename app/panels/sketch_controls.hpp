#pragma once

#include "state/tabs.hpp"

namespace argand::ui {

/// The current sketch's messages, parameters and switches, under the editor.
void draw_sketch_controls(const Tabs& tabs);
/// Moves the current sketch's playing parameters on. Call once on each frame.
void advance_animation(const Tabs& tabs);
/// Pauses what is playing. If nothing is, plays the parameters that have a period, or the first.
void toggle_animation(Tab& tab);

}  // namespace argand::ui
