#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "tools/contour/contour_integral.hpp"

namespace argand {
namespace {

std::string describe_obstacle(const Obstacle& obstacle, const ContourResult& result) {
  const Contour& contour = result.contour;
  const double size = std::abs(contour.velocity(0, 0));
  const std::string place = format_estimate(obstacle.place, 1e-5 * size);
  const std::string_view no_count = contour.is_closed ? " There is no count." : "";
  switch (obstacle.kind) {
    case Obstacle::Kind::jump:
      return formatted(
          "f jumps at {}: the contour crosses a cut, so the integral depends on where.{}", place,
          no_count);
    case Obstacle::Kind::zero:
      return formatted("f is zero, or underflows, on the contour at {}.{}", place, no_count);
    case Obstacle::Kind::pole:
      return formatted("The contour touches a pole, or another singularity, at {}. Move it aside.",
                       place);
    case Obstacle::Kind::not_finite:
      return formatted("f, or its integral, is NaN or infinite on the contour near {}.", place);
    case Obstacle::Kind::unresolved: break;
  }
  return formatted("f changes too fast to follow in {} near {}.{}", type_name(result.precision),
                   place, result.precision == Precision::float32 ? " Try double." : "");
}

}  // namespace

std::vector<std::string> caveats_of(const ContourResult& result) {
  if (result.evaluations == 0) return {"The contour's length must be finite and above zero."};
  std::vector<std::string> caveats;
  for (const Obstacle& obstacle : result.obstacles) {
    // A zero only hinders a count.
    if (result.contour.is_closed || obstacle.kind != Obstacle::Kind::zero)
      caveats.push_back(describe_obstacle(obstacle, result));
  }
  if (result.count && result.contour.crosses_itself()) {
    caveats.emplace_back(
        "The path crosses itself, so each zero and pole counts as often as the path goes round it "
        "anticlockwise.");
  }
  return caveats;
}

std::string format_estimate(Point value, double error) {
  const auto part = [&](double x) {
    if (!std::isfinite(x) || !std::isfinite(error)) return formatted("{:g}", x);
    if (std::abs(x) <= error) return std::string("0");
    const double digits = std::floor(std::log10(std::abs(x))) - std::floor(std::log10(error));
    return formatted("{:.{}g}", x, static_cast<int>(std::clamp(digits, 1.0, 16.0)));
  };
  const std::string imaginary = part(std::abs(value.im));
  return formatted("{} {} {}i", part(value.re), value.im < 0 && imaginary != "0" ? '-' : '+',
                   imaginary);
}

}  // namespace argand
