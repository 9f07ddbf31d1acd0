#pragma once

#include "state/studies.hpp"

namespace argand::ui {

/// At the right of the last item's line. A click shows or hides the evidence.
void draw_accuracy_badge(const Studies& studies, Choices& choices);
float accuracy_badge_width();

}  // namespace argand::ui
