#include "check/sample.hpp"

#include <algorithm>
#include <numeric>

namespace argand {
namespace {

// Fractions of the view's reach, below which an input, or one of its parts, is a hard place.
constexpr double least_ordinary_size = 0x1p-12;
constexpr double least_ordinary_part = 0x1p-42;

}  // namespace

Points pick(const Points& points, const Indices& indices) {
  Points picked;
  picked.reserve(indices.size());
  for (const std::size_t index : indices) picked.push_back(points[index]);
  return picked;
}

Indices all_indices(std::size_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

Indices sample_of(const Indices& indices, std::size_t count) {
  if (indices.size() <= count) return indices;
  Indices sample(count);
  for (std::size_t i = 0; i < count; ++i) sample[i] = indices[i * indices.size() / count];
  return sample;
}

bool Sample::is_ordinary(std::size_t index) const {
  const double reach = larger_part(view.centre) + view.span / 2;
  const auto [smaller, larger] =
      std::minmax({std::abs(inputs[index].re), std::abs(inputs[index].im)});
  return larger <= reach && larger >= reach * least_ordinary_size &&
         (smaller == 0 || smaller >= reach * least_ordinary_part);
}

Points Sample::evaluate(Opinion& opinion, const Points& points, Probing probing,
                        Arguments changed) const {
  changed.insert(arguments.begin(), arguments.end());
  return values_of(opinion.evaluate(list_of(points, input_precision), changed, limits, probing));
}

}  // namespace argand
