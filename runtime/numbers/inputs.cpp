#include "numbers/inputs.hpp"

#include <algorithm>

namespace argand {
namespace {

std::vector<double> part_of(std::span<const double> values, std::size_t first, std::size_t count) {
  const auto part = values.subspan(first, std::clamp<std::size_t>(count, 1, values.size() - first));
  return {part.begin(), part.end()};
}

}  // namespace

Inputs Inputs::slice(std::size_t first, std::size_t count) const {
  if (is_list) return {part_of(x, first, count), part_of(y, first, count), true};
  return {x, part_of(y, first / width(), count / width())};
}

Inputs list_of(std::span<const Point> points, Precision precision) {
  Inputs inputs{.is_list = true};
  for (const Point z : points) {
    inputs.x.push_back(round_to(precision, z.re));
    inputs.y.push_back(round_to(precision, z.im));
  }
  return inputs;
}

}  // namespace argand
