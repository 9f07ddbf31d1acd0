#pragma once

#include "state/accuracy.hpp"
#include "state/workspace.hpp"

namespace argand::ui {

/// Of the current sketch's picture, against whatever the error map uses. It has no words while the
/// sketch has a fault.
Accuracy shown_accuracy(const Workspace& workspace);

/// At the right of the last item's line. A click shows or hides the evidence.
void draw_accuracy_badge(Workspace& workspace);
float accuracy_badge_width();

}  // namespace argand::ui
