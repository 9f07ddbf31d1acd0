#pragma once

#include "state/choices.hpp"
#include "state/tab.hpp"
#include "widgets/plot_frame.hpp"

namespace argand::ui {

/// A banner over the current sketch's plot, once its pixels are finer than its precision.
void draw_zoom_notice(const Tab& tab, Choices& choices, const PlotFrame& frame);

}  // namespace argand::ui
