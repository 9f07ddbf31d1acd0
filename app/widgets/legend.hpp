#pragma once

#include "render/look.hpp"

namespace argand::ui {

/// What the plots' colours mean, in a row `legend_height()` high.
void draw_legend(bool with_errors, Colouring colouring = Colouring::contours);
float legend_height();

}  // namespace argand::ui
