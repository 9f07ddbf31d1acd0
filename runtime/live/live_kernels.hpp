#pragma once

#include "live/task.hpp"
#include "session/run.hpp"

namespace argand {

struct KernelRequest {
  SharedBuild build;
  JobSettings settings;
  double timeout_seconds = 10;
  bool wants_verdict = true;  ///< It can take several more runs, which an animation can't wait for.

  bool operator==(const KernelRequest&) const = default;
};

using KernelTask = Task<KernelRequest, Run>;

/// Publishes a kernel sketch's outputs as soon as it has them, then with their errors, and then
/// with the verdict.
void run_kernels(const KernelRequest& request, const std::stop_token& stop,
                 const KernelTask::Publish& publish);

}  // namespace argand
