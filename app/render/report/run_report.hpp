#pragma once

#include <vector>

#include "session/run.hpp"

namespace argand::cli {

/// The worst of a sketch's picture and its hunt together.
struct Worst {
  double ulps = 0;
  std::optional<Point> input;
  std::size_t mismatches = 0;
  std::optional<Point> mismatch_input;
};

/// `run` must have an error map.
Worst worst_of(const SketchRun& run);

void print_run_table(const std::vector<SketchRun>& runs, const RunRequest& request);
void print_run_json(const std::vector<SketchRun>& runs, const RunRequest& request);

}  // namespace argand::cli
