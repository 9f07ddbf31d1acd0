#include "check/between_pixels.hpp"

#include "base/errors.hpp"
#include "base/random_bits.hpp"
#include "check/allowances.hpp"

namespace argand {
namespace {

constexpr std::size_t most_tried = 1024;
/// With no more bits than this, sums and small multiples are exact even in float.
constexpr int round_bits = 16;

bool is_round(double x) {
  int exponent = 0;
  const double digits = std::ldexp(std::frexp(x, &exponent), round_bits);
  return digits == std::trunc(digits);
}

/// That share of the way from one of an axis's pixels to its neighbour.
double beside(const std::vector<double>& axis, std::size_t pixel, double share) {
  const double neighbour = axis[pixel != 0 ? pixel - 1 : 1 % axis.size()];
  return std::lerp(axis[pixel], neighbour, share);
}

/// Beside some of a picture's pixels. Empty unless those are all round.
Points beside_round_pixels(const Inputs& pixels, Precision precision) {
  // Odd, so that it doesn't keep to a few columns.
  const std::size_t stride = pixels.size() / most_tried | 1;
  Points points;
  for (std::size_t i = 0; i < pixels.size(); i += stride) {
    const Point z = pixels[i];
    if (!is_round(z.re) || !is_round(z.im)) return {};
    points.push_back(
        round_to(precision, {beside(pixels.x, i % pixels.width(), random_share(0, i)),
                             beside(pixels.y, i / pixels.width(), random_share(1, i))}));
  }
  return points;
}

}  // namespace

std::optional<HuntResult> error_between_pixels(const Evidence& evidence, Measure measure,
                                               const Limits& limits) {
  Opinion& own = evidence.own.value();
  if (!evidence.job.is_pointwise() || evidence.reference.opinion == nullptr ||
      !evidence.outputs.front().error || own.prints())
    return std::nullopt;
  const Points points = beside_round_pixels(evidence.job.points, own.precision());
  if (points.empty()) return std::nullopt;
  const Inputs inputs = list_of(points, own.precision());
  Array values;
  Array references;
  try {
    values = own.evaluate(inputs, evidence.job.arguments, limits);
    references = evidence.reference.opinion->evaluate(inputs, evidence.job.arguments, limits);
  } catch (const Error&) {
    // Nobody asked for these inputs, so the sketch need not take them.
    return std::nullopt;
  }
  const ErrorSummary between = compare(values, references, measure).summary;
  const double at_pixels = evidence.outputs.front().error->summary.max_ulp;
  if (between.median_ulp <= std::max(at_pixels, usual_limit_ulps)) return std::nullopt;
  const std::size_t i = between.worst_index;
  return HuntResult{
      .tried = points.size(),
      .worst = Finding{points[i], values[i], references[i], {.ulps = between.max_ulp}}};
}

}  // namespace argand
