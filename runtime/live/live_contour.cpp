#include "live/live_contour.hpp"

namespace argand {

ContourResult integrate_sketch(const ContourRequest& request, const std::stop_token& stop) {
  Opinion& opinion = request.build->value();
  const Limits limits{request.timeout_seconds, true, stop, true};
  const auto f = [&](std::span<const Point> points) {
    const Array field =
        opinion.evaluate(list_of(points, opinion.precision()), request.arguments, limits);
    std::vector<Point> values(points.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = field[i];
    return values;
  };
  return integrate_contour(request.contour, f, opinion.precision());
}

}  // namespace argand
