#pragma once

#include <memory>

#include "live/task.hpp"
#include "session/kernel_planning.hpp"

namespace argand {

class KernelBuild;
struct KernelRun;

struct KernelRequest {
  std::shared_ptr<KernelBuild> build;
  JobSettings settings;

  bool operator==(const KernelRequest&) const = default;
};

using KernelTask = Task<KernelRequest, KernelRun>;

/// Publishes a kernel sketch's outputs as soon as it has them, and again with their errors.
std::unique_ptr<KernelTask> make_kernel_task(const Wake& wake);

}  // namespace argand
