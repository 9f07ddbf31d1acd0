#pragma once

#include <optional>
#include <string>

#include "render/image.hpp"

namespace argand {

/// Lines over a few named places, on a logarithmic scale.
struct Chart {
  std::string title;
  std::vector<std::vector<std::optional<double>>> lines;  ///< Each has a value for each place.
  std::string (*format)(double) = nullptr;                ///< For the scale's numbers.
  double floor = 0;  ///< Smaller values, and so zeros, are drawn here.
};

struct ChartPage {
  std::string caption;
  std::string axis;  ///< What the places are values of.
  std::vector<std::string> places;
  std::vector<std::string> names;  ///< Of the lines.
  std::vector<Chart> charts;       ///< Side by side.
};

/// Throws Error if the font is missing.
Image draw_charts(const ChartPage& page);

}  // namespace argand
