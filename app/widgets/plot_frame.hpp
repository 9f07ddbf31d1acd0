#pragma once

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "numbers/grid.hpp"

namespace argand::ui {

/// A plot's place on the screen, and the grid that it shows.
struct PlotFrame {
  ImVec2 corner;
  ImVec2 size;
  Grid grid;
  Precision precision = Precision::float32;

  /// Above 1 on a screen whose pixels are finer than its coordinates.
  double density() const { return grid.width / static_cast<double>(size.x); }

  ImVec2 to_screen(Pixel pixel) const {
    // A deep zoom puts things further away than a float can say.
    const auto limited = [&](double place) {
      return static_cast<float>(std::clamp(place / density(), -1e6, 1e6));
    };
    return {corner.x + limited(pixel.x), corner.y + limited(pixel.y)};
  }
  Pixel to_pixel(ImVec2 screen) const {
    return {(screen.x - corner.x) * density(), (screen.y - corner.y) * density()};
  }
  ImVec2 screen_of_input(Point z) const { return to_screen(grid.pixel_of_input(z, precision)); }

  /// To the nearest power of ten below a pixel, so that what the mouse places has short numbers.
  double snapped(double x) const {
    if (grid.view.axes != Axes::linear) return x;
    const double scale = std::pow(10.0, -std::floor(std::log10(grid.step().re)));
    return std::round(x * scale) / scale;
  }
  Point snapped(Point z) const { return {snapped(z.re), snapped(z.im)}; }
};

}  // namespace argand::ui
