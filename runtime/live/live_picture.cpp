#include "live/live_picture.hpp"
#include "check/doubts.hpp"

#include <array>
#include <future>
#include <span>

namespace argand {
namespace {

/// Each divides the one before, so that any two pictures share the coarser one's points.
constexpr std::array strides{16, 4, 1};
/// A GPU computes more points than this at once, but moving them to the screen takes most of a
/// frame.
constexpr long long most_instant_points = 3'000'000;
constexpr std::array large_strides{4, 1};
/// A picture expected within this time needs no coarser one before it.
constexpr double instant_ms = 15;
/// While the view is moving, references stop at the coarsest picture and leave the cores alone.
constexpr double settle_seconds = 0.05;
/// A build that is there already answers within this time.
constexpr std::chrono::milliseconds glimpse_delay{5};
constexpr double glimpse_seconds = 0.5;

Opinion& opinion_for(const PictureRequest& request) {
  if (request.role == Role::value) return request.build->value();
  return request.role == Role::host ? request.build->host()
                                    : request.build->truth(request.precision);
}

/// A map's PTX gives a coarse picture before g++ has built it. Says whether it did.
bool draw_glimpse(const PictureRequest& request, const PictureTask::Publish& publish) {
  Build& build = *request.build;
  const auto native = std::async(std::launch::async, [&] { build.value(); });
  if (native.wait_for(glimpse_delay) == std::future_status::ready &&
      build.effort() != Effort::preview)
    return false;
  const int stride = strides.front();
  const Job job{.points = request.grid.inputs(request.precision, stride),
                .arguments = request.arguments,
                .watch = {.is_quiet = true}};
  try {
    Outcome outcome = build.executed().run(job, {glimpse_seconds});
    publish({{request.grid, request.arguments, stride, std::move(outcome.outputs[0].array),
              outcome.times},
             request.build});
    return true;
  } catch (const Error&) {
    // The real picture meets the same fault, if it is one.
    return false;
  }
}

}  // namespace

int affordable_stride(const Picture& last, double milliseconds) {
  const Times& times = last.times;
  const double link_ms = times.latency_ms > 0 ? times.transfer_ms - times.latency_ms : 0;
  const double full_ms = (times.kernel_ms + link_ms) * last.stride * last.stride;
  int stride = 1;
  // A finer one must fit with room to spare, or the frames would flicker between two.
  while (stride < strides.front() &&
         full_ms / (stride * stride) > milliseconds * (stride < last.stride ? 0.5 : 1))
    stride *= 2;
  return stride;
}

void draw_picture(const PictureRequest& request, const std::stop_token& stop,
                  const PictureTask::Publish& publish) {
  const bool on_cpu =
      request.role == Role::value && request.build->device().backend == Backend::cpu;
  const bool has_glimpse = on_cpu && draw_glimpse(request, publish);
  // A finer picture would take the cores from the real build.
  if (on_cpu && request.build->effort() == Effort::preview) return;
  Opinion& opinion = opinion_for(request);
  const bool is_own_code = request.role == Role::host &&
                           request.build->host_facts().kind == Opinions::HostKind::own_code;
  const bool on_local_gpu = opinion.backend() == Backend::gpu && !opinion.is_remote();
  const bool is_large =
      on_local_gpu && 1LL * request.grid.width * request.grid.height > most_instant_points;
  double expected_full_ms = on_local_gpu ? 0 : instant_ms;
  bool first = !has_glimpse;
  const bool is_frame = request.only_stride != 0;
  const std::span<const int> usual = is_large ? std::span<const int>(large_strides) : strides;
  for (const int stride : is_frame ? std::span(&request.only_stride, 1) : usual) {
    if (!is_frame && !is_large && stride != 1 && expected_full_ms < instant_ms) continue;
    if (!first && (request.role != Role::value || is_large)) pause_or_cancel(settle_seconds, stop);
    // The first picture is always finished, or a steady drag would never show one.
    const Limits limits{request.timeout_seconds, true, first ? std::stop_token() : stop, first};
    Outcome outcome =
        opinion.run({request.grid.inputs(request.precision, stride), request.arguments}, limits);
    expected_full_ms = (outcome.times.kernel_ms + outcome.times.transfer_ms) * stride * stride;
    publish({{request.grid, request.arguments, stride, std::move(outcome.outputs[0].array),
              outcome.times},
             request.build,
             is_own_code,
             request.role == Role::truth ? describe_doubts(outcome.observations.doubts, "point")
                                         : opinion.remark(),
             opinion.wide_type()});
    first = false;
  }
}

}  // namespace argand
