#pragma once

#include "state/accuracy.hpp"
#include "widgets/theme.hpp"

namespace argand::ui {

ImU32 tint_of(Ruling ruling);

float accuracy_badge_width();

/// At the right of the last item's line. `on_click` ends its tooltip. Returns whether it was
/// pressed.
bool draw_accuracy_badge(const Accuracy& accuracy, std::string_view on_click = {});

}  // namespace argand::ui
