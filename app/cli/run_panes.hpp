#pragma once

#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "session/run.hpp"

namespace argand::cli {

/// What `argand run` saves beside its report: any of the window's panes, and the machine code.
struct PaneOptions {
  enum class Pane { value, host, truth, error, host_error };

  std::string png;
  Pane pane = Pane::value;
  std::string ptx;
  std::string sass;
  int sketch = 1;
  int versus = 0;  ///< Another sketch to compare with, or 0.
};

void add_pane_options(Command& command, PaneOptions& options);

/// Throws UsageError if the options name a sketch that wasn't given.
void check_pane_options(const PaneOptions& options, std::size_t sketch_count);

void save_panes(const PaneOptions& options, const std::vector<SketchRun>& runs, Measure measure);

}  // namespace argand::cli
