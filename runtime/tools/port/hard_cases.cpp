#include "tools/port/hard_cases.hpp"

#include <algorithm>
#include <cmath>

#include "tools/port/stage.hpp"

namespace argand {

std::vector<Point> hard_cases(Runtime& runtime, const Sketch& sketch, const PortOptions& options,
                              const std::stop_token& stop) {
  using namespace port;
  Bench bench(runtime, sketch, options, stop);
  Yardstick yardstick(bench.sample(), options.max_ulp);
  // Only on the host can the stages tell all their reasons to set an input aside.
  const MarkedStage stage = mark_stage(bench, yardstick, bench.port_on_host(), nullptr);
  Indices kept = all_indices(stage.marks.size());
  std::erase_if(kept, [&](std::size_t index) { return is_set_aside(stage.marks[index].standing); });

  const std::vector<double> ulps = yardstick.tolerances(kept);
  Points inputs;
  for (std::size_t k = 0; k < kept.size(); ++k) {
    if (std::isfinite(ulps[k]) && is_finite(bench.original_values()[kept[k]]))
      inputs.push_back(bench.inputs()[kept[k]]);
  }
  return inputs;
}

}  // namespace argand
