#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "session/kernel_build.hpp"
#include "tools/layout/layout.hpp"

namespace argand {

/// The CUDA types, not yet measured, in the order of assets/layout/cuda_types.cu.
std::vector<LayoutRow> cuda_type_rows(Precision precision, Backend backend);

/// The kernels of assets/layout/cuda_types.cu. Everything here throws Error or Cancelled.
class DeviceProbe {
 public:
  DeviceProbe(RuntimeOptions options, Precision precision, std::stop_token stop);

  std::vector<TypeLayout> layouts();
  /// Copies the bytes in, changes every element as each CUDA type, and copies them back.
  std::string round_trip(const std::string& bytes);
  /// Loads a CUDA type from `offset` bytes past an aligned address.
  void cast_at(int offset);

 private:
  /// The bytes of the buffer `name` after the run.
  std::string run(KernelPlan plan, std::string_view name);

  std::stop_token stop_;
  /// Its own, because the cast spoils a GPU context, and open sketches shouldn't lose theirs.
  Runtime runtime_;
  KernelBuild build_;
};

}  // namespace argand
