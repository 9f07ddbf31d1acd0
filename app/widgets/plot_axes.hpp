#pragma once

#include "widgets/plot_frame.hpp"

namespace argand::ui {

/// The real and imaginary axes, and labelled ticks along the bottom and left edges.
void draw_axes(const PlotFrame& frame);

}  // namespace argand::ui
