#pragma once

#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "render/files/figure.hpp"
#include "session/run.hpp"

namespace argand::cli {

/// What `argand run` saves beside its report: any of the window's panes, and the machine code.
struct PaneOptions {
  enum class Pane { value, host, truth, error, host_error };

  std::string png;
  Pane pane = Pane::value;
  std::optional<Colouring> colouring;  ///< In place of the front matter's.
  Margins margins;
  std::string npy;
  std::string ptx;
  std::string sass;
  int sketch = 1;
  int versus = 0;  ///< Another sketch to compare with, or 0.
};

void add_pane_options(Command& command, PaneOptions& options);

/// Throws UsageError if the options name a sketch that wasn't given.
void check_pane_options(const PaneOptions& options, std::size_t sketch_count);

/// Throws SourceError if it is left to front matter that names an unknown one.
Colouring chosen_colouring(const PaneOptions& options, const Sketch& sketch);

/// The grid to check and time on, if the files are to have the size of `asked`. A very large result
/// is saved in strips, and checked on fewer points unless `checks_all`.
Grid grid_to_run(const PaneOptions& options, const Grid& asked, const MapBuild& saved,
                 bool checks_all);

/// `request` has the grid that was asked for, and `precision` is the switch.
void save_panes(const PaneOptions& options, const std::vector<SketchRun>& runs,
                const RunRequest& request, Precision precision);

}  // namespace argand::cli
