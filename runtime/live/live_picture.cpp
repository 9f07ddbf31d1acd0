#include "live/live_picture.hpp"

#include <array>

namespace argand {
namespace {

/// Each divides the one before, so that any two pictures share the coarser one's points.
constexpr std::array strides{16, 4, 1};
/// A picture expected within this time needs no coarser one before it.
constexpr double instant_ms = 15;
/// While the view is moving, references stop at the coarsest picture and leave the cores alone.
constexpr double settle_seconds = 0.05;

Evaluator& evaluator_for(const PictureRequest& request) {
  if (request.opinion == Opinion::value) return request.build->value();
  return request.opinion == Opinion::host ? request.build->host()
                                          : request.build->truth(request.precision);
}

}  // namespace

void draw_picture(const PictureRequest& request, const std::stop_token& stop,
                  const PictureTask::Publish& publish) {
  Evaluator& evaluator = evaluator_for(request);
  const bool is_independent =
      request.opinion == Opinion::host && request.build->host_is_independent();
  const bool on_gpu = evaluator.backend() == Backend::gpu;
  double expected_full_ms = on_gpu ? 0 : instant_ms;
  bool first = true;
  for (const int stride : strides) {
    if (stride != 1 && expected_full_ms < instant_ms) continue;
    if (!first && request.opinion != Opinion::value) pause_or_cancel(settle_seconds, stop);
    // The first picture is always finished, or a steady drag would never show one.
    const Limits limits{request.timeout_seconds, true, first ? std::stop_token() : stop, first};
    Field field = evaluator.evaluate(request.grid.inputs(request.precision, stride),
                                     request.arguments, limits);
    expected_full_ms = field.kernel_ms * stride * stride;
    publish({{request.grid, request.arguments, stride, std::move(field)},
             request.build,
             is_independent});
    first = false;
  }
}

}  // namespace argand
