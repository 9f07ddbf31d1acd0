#include "check/error_map.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/parallel.hpp"

namespace argand {
namespace {

using float_limits = std::numeric_limits<float>;

float encode(PointError error) {
  if (error.kind == PointError::Kind::mismatch) return float_limits::infinity();
  if (error.kind == PointError::Kind::neither_finite) return float_limits::quiet_NaN();
  return static_cast<float>(std::min<double>(error.ulps, float_limits::max()));
}

std::size_t bin_of(float ulps) {
  std::size_t bin = 0;
  while (bin + 1 < ErrorSummary::bin_count && 2 * ulps > static_cast<float>(1U << bin)) ++bin;
  return bin;
}

}  // namespace

ErrorMap compare(const Picture& value, const Picture& reference, Measure measure) {
  const Picture& coarser = value.stride >= reference.stride ? value : reference;
  ErrorMap map{value.grid, coarser.stride, coarser.field.width(), coarser.field.height()};
  const Precision precision = value.field.precision();
  const bool has_residuals = reference.field.precision() == precision;
  const auto pixel_of = [&](std::size_t index) {
    const std::size_t row = index / map.width;
    return Pixel{static_cast<double>(index % map.width * map.stride),
                 static_cast<double>(row * map.stride)};
  };
  const auto error_at = [&](std::size_t index) {
    const std::size_t at = reference.index_at(pixel_of(index));
    return error_of(value.value_at(pixel_of(index)), reference.field[at],
                    has_residuals ? reference.field.residual(at) : Point{}, precision, measure);
  };
  map.ulps.resize(coarser.field.size());
  parallel_ranges(map.ulps.size(), [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) map.ulps[i] = encode(error_at(i));
  });

  ErrorSummary& summary = map.summary;
  std::vector<float> finite;
  finite.reserve(map.ulps.size());
  double nearest_mismatch = std::numeric_limits<double>::infinity();
  float worst = -1;
  for (std::size_t i = 0; i < map.ulps.size(); ++i) {
    const float ulps = map.ulps[i];
    if (std::isinf(ulps)) {
      ++summary.mismatches;
      const Pixel pixel = pixel_of(i);
      const double distance =
          std::hypot(pixel.x - map.grid.width / 2.0, pixel.y - map.grid.height / 2.0);
      if (distance < nearest_mismatch) summary.mismatch_input = map.grid.input_at(pixel, precision);
      nearest_mismatch = std::min(nearest_mismatch, distance);
    } else if (!std::isnan(ulps)) {
      finite.push_back(ulps);
      ++summary.histogram.at(bin_of(ulps));
      // The map's floats saturate, so the worst is kept from the full figure.
      if (ulps > worst || (ulps == float_limits::max() && error_at(i).ulps > summary.max_ulp)) {
        worst = ulps;
        summary.max_ulp = error_at(i).ulps;
        summary.worst_input = map.grid.input_at(pixel_of(i), precision);
      }
    }
  }
  summary.measured = finite.size();
  if (!finite.empty()) {
    const auto middle = finite.begin() + std::ssize(finite) / 2;
    std::ranges::nth_element(finite, middle);
    summary.median_ulp = *middle;
  }
  return map;
}

}  // namespace argand
