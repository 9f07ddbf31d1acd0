#include "check/picture.hpp"

#include <algorithm>
#include <cmath>

namespace argand {

std::size_t Picture::index_at(Pixel pixel) const {
  const auto nearest = [&](double place, std::size_t count) {
    const double sample = std::round(std::floor(place) / stride);
    return static_cast<std::size_t>(std::clamp(sample, 0.0, static_cast<double>(count - 1)));
  };
  return nearest(pixel.y, field.height()) * field.width() + nearest(pixel.x, field.width());
}

}  // namespace argand
