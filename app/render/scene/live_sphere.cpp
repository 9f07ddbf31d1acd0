#include "render/scene/live_sphere.hpp"

#include <algorithm>
#include <vector>

namespace argand {

Inputs sphere_inputs(int side, Precision precision) {
  Inputs inputs{.is_list = true};
  const auto coordinate = [&](int index) { return chart_reach * ((2.0 * index + 1) / side - 1); };
  for (const bool is_inverted : {false, true}) {
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const double x = coordinate(column);
        const double y = -coordinate(row);
        const double norm = x * x + y * y;
        inputs.x.push_back(round_to(precision, is_inverted ? x / norm : x));
        inputs.y.push_back(round_to(precision, is_inverted ? -y / norm : y));
      }
    }
  }
  return inputs;
}

LiveSphere::LiveSphere(const Wake& wake, double timeout_seconds)
    : task_(wake, [timeout_seconds](const Request& request, const auto& stop, const auto& publish) {
        sample(request, timeout_seconds, stop, publish);
      }) {}

void LiveSphere::follow(const LiveSketch* sketch, const Arguments& arguments, const Grid& plot) {
  if (sketch == nullptr || !sketch->map()) {
    task_.clear();
    return;
  }
  // In steps, so that resizing the window seldom starts again.
  constexpr int step = 256;
  const int side = std::clamp(std::min(plot.width, plot.height) * 7 / 4 / step, 2, 8) * step;
  task_.want({sketch->build(), all_arguments(sketch->build()->sketch(), arguments), side});
}

void LiveSphere::sample(const Request& request, double timeout_seconds, const std::stop_token& stop,
                        const ChartTask::Publish& publish) {
  Opinion& opinion = request.build->value();
  std::vector sides{96, 320, request.side};
  if (opinion.backend() == Backend::gpu) sides.erase(sides.begin());
  for (const int side : sides) {
    // The first is always finished, or a moving parameter would never show one.
    const bool is_first = side == sides.front();
    Array field =
        opinion.evaluate(sphere_inputs(side, request.build->precision()), request.arguments,
                         {timeout_seconds, true, is_first ? std::stop_token() : stop, is_first});
    const auto width = static_cast<std::size_t>(side);
    field.shape = {2 * width, width};
    publish({std::move(field), request.build});
  }
}

}  // namespace argand
