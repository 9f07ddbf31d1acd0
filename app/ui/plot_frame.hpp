#pragma once

#include <imgui.h>

#include <algorithm>

#include "execute/grid.hpp"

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
};

}  // namespace argand::ui
