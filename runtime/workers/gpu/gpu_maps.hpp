#pragma once

#include <cstdint>
#include <map>

#include "workers/gpu/gpu.hpp"

namespace argand {

/// Runs map sketches on the GPU. One context serves all the open sketches.
class GpuMaps {
 public:
  explicit GpuMaps(Gpu& gpu) : gpu_(gpu) {}

  protocol::Done load(const protocol::Load& request);
  protocol::Evaluate::Reply evaluate(const protocol::Evaluate& request);
  protocol::Time::Reply time(const protocol::Time& request);

 private:
  struct Loaded {
    explicit Loaded(const Program& from)
        : program(from),
          module(from.library.empty() ? from.code : link_cubins(from.code, from.library)),
          kernel(module.function(from.kernel)) {}

    Program program;
    Module module;
    CUfunction kernel;
  };

  const Loaded& prepare(std::uint64_t id, const Inputs& inputs, std::span<const Point> arguments);
  /// `mode` is the kernel's fourth argument: whether the inputs are a list, or the repeats.
  void launch(const Loaded& loaded, const Inputs& inputs, int mode);

  Gpu& gpu_;
  std::map<std::uint64_t, Loaded> programs_;
  DeviceBuffer x_;
  DeviceBuffer y_;
  DeviceBuffer values_;
};

}  // namespace argand
