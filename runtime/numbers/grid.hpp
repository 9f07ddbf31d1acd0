#pragma once

#include "numbers/inputs.hpp"
#include "numbers/view.hpp"

namespace argand {

constexpr int max_grid_side = 16384;

/// A place in a picture, from its top left corner. The first pixel's centre is (0.5, 0.5).
struct Pixel {
  double x = 0;
  double y = 0;
};

/// A view, sampled at the centres of pixels.
struct Grid {
  View view;
  int width = 0;
  int height = 0;

  bool operator==(const Grid&) const = default;

  /// The size of a pixel along each axis, in view coordinates.
  Point step() const;
  Point coordinates_at(Pixel pixel) const;
  Pixel pixel_at(Point coordinates) const;

  /// The input that the pixel around `pixel` is given.
  Point input_at(Pixel pixel, Precision precision) const;
  /// Where an input lies; the inverse of input_at.
  Pixel pixel_of_input(Point z, Precision precision) const;

  /// Every `stride`th pixel of each axis, from the first. A coarse picture has these alone.
  Inputs inputs(Precision precision, int stride = 1) const;

  View panned(Pixel shift) const;
  /// `factor` above 1 shows more. The point under `pivot` stays where it is.
  View zoomed(double factor, Pixel pivot) const;
};

/// The value at a coordinate of a whole-range axis, and back.
double whole_range_value(double coordinate, Precision precision);
double whole_range_coordinate(double value, Precision precision);

}  // namespace argand
