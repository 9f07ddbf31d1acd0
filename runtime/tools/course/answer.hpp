#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "session/map_build.hpp"
#include "tools/course/trial.hpp"

namespace argand {

/// An admitted answer in one precision. Each of its builds is made when it is first needed.
/// Members throw SourceError or Error for a fault of the answer's, and Cancelled.
class Answer {
 public:
  Answer(Runtime& runtime, const Sketch& sketch, Precision precision, std::stop_token stop)
      : runtime_(runtime), sketch_(sketch), precision_(precision), stop_(std::move(stop)) {}

  /// Has NVRTC accept it.
  void compile();

  /// With line information, and for one architecture whichever GPU there is.
  const DeviceCode& inspected_code();

  std::vector<TrialValues> run(const TrialInputs& inputs, Backend backend);

 private:
  KernelBuild& kernels();
  Opinion& map_on(Backend backend);

  Runtime& runtime_;
  const Sketch& sketch_;
  Precision precision_;
  std::stop_token stop_;
  std::optional<DeviceCode> inspected_;
  std::unique_ptr<KernelBuild> kernels_;
  std::unique_ptr<MapBuild> gpu_map_;
  std::unique_ptr<Opinion> cpu_map_;
};

}  // namespace argand
