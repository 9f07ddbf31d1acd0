#pragma once

#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "render/files/figure.hpp"
#include "session/sweep.hpp"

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

/// Throws UsageError for what only a map has to save.
void refuse_map_panes(const PaneOptions& options);

/// The grid to check and time on, if the files are to have the size of `asked`. A very large result
/// is saved in strips, and checked on fewer points unless `checks_all`.
Grid grid_to_run(const PaneOptions& options, const Grid& asked, const Build& saved,
                 bool checks_all);

/// What the other options say about the files.
struct Saving {
  Grid asked;                                ///< For a map.
  Precision precision = Precision::float32;  ///< The switch.
  Measure measure = Measure::normwise;
  std::string shown;  ///< The output to draw, or empty for the first 2-D one.
  double timeout_seconds = 10;
};

void save_panes(const PaneOptions& options, const Comparison& runs, const Saving& saving);

/// Time and error over the sweep's values, a line for each sketch.
void save_sweep_plot(const std::string& file, std::span<const Comparison> steps,
                     const Sweep& sweep);

}  // namespace argand::cli
