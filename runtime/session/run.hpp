#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/error_map.hpp"
#include "compile/machine_code.hpp"
#include "session/race.hpp"

namespace argand {

struct RunRequest {
  Grid grid;
  Arguments arguments;
  Measure measure = Measure::normwise;
  bool hunt = false;
  double timeout_seconds = 10;
};

/// Everything that one run finds out about one sketch.
struct SketchRun {
  SharedBuild build;
  Picture value;
  std::optional<Picture> host;
  std::optional<Picture> truth;
  SharedBuild truth_source;
  std::optional<ErrorMap> error;
  std::optional<ErrorMap> host_error;  ///< Against the truth.
  std::optional<HuntResult> hunt;
  Speed speed;
  std::optional<MachineCode> machine_code;
  std::vector<std::string> notes;  ///< What is missing, and why.

  /// What `error` is measured against. A port's own truth shares its mistakes, so an original
  /// comes first.
  bool is_against_truth() const { return truth && !(host && build->sketch().original); }
};

/// Evaluates, checks and times sketches to the end. Throws Error if one of them fails.
std::vector<SketchRun> run_comparison(const std::vector<SharedBuild>& builds,
                                      const RunRequest& request);

}  // namespace argand
