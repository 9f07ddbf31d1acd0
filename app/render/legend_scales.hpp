#pragma once

#include <functional>
#include <string>
#include <vector>

#include "render/image.hpp"
#include "render/look.hpp"

namespace argand {

struct LegendMark {
  float position;
  std::string label;
};

/// A bar of colours, for the window's legend and an exported picture's. Positions run from 0 to 1.
struct LegendScale {
  std::string caption;
  std::string help;
  std::vector<LegendMark> marks;
  std::function<Rgb(float)> colour_at;
};

/// One or two.
std::vector<LegendScale> legend_scales(Colouring colouring);
LegendScale error_legend_scale();

}  // namespace argand
