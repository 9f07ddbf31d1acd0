#pragma once

#include <memory>

#include "check/picture.hpp"
#include "live/task.hpp"
#include "session/build.hpp"

namespace argand {

struct PictureRequest {
  SharedBuild build;
  Role role = Role::value;
  Precision precision = Precision::float32;  ///< A borrowed truth takes the borrower's.
  Grid grid;
  Arguments arguments;
  double timeout_seconds = 0;
  /// For a frame of an animation: the one stride to draw it at. Otherwise 0.
  int only_stride = 0;

  bool operator==(const PictureRequest&) const = default;
};

struct LivePicture : Picture {
  /// Weak, so that a stale picture doesn't keep a build's workers alive.
  std::weak_ptr<Build> build;
  bool is_own_code = false;  ///< For the host: see Opinions::HostKind.
  // See Opinion.
  std::string remark;
  std::string_view wide_type;

  bool is_from(const SharedBuild& other) const { return other && build.lock() == other; }
};

using SharedPicture = std::shared_ptr<const LivePicture>;
using PictureTask = Task<PictureRequest, LivePicture>;

/// The finest stride at which a picture like `last` takes no longer than `milliseconds`.
int affordable_stride(const Picture& last, double milliseconds);

/// A PictureTask's work. The CPU and a remote GPU give a coarse picture first, and sharpen it.
void draw_picture(const PictureRequest& request, const std::stop_token& stop,
                  const PictureTask::Publish& publish);

}  // namespace argand
