#pragma once

#include "state/workspace.hpp"

namespace argand::ui {

/// Moves the current sketch's playing parameters on. Call once on each frame.
void advance_animation(Workspace& workspace);

/// Pauses what is playing. If nothing is, plays the parameters that have a period, or the first.
void toggle_animation(Workspace& workspace);

/// A square button that plays or pauses one parameter.
void draw_play_button(Tab& tab, const Parameter& parameter, Point value);
void draw_animation_speed(Tab& tab);

}  // namespace argand::ui
