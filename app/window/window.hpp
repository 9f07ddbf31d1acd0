#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "state/tabs.hpp"

namespace argand {

struct WindowOptions {
  std::vector<std::string> files;  ///< Sketches.
  /// For every sketch, in place of its `[reference]`. With no sketch, a port of it is drafted.
  std::string original;
  std::string entry;
  std::vector<std::string> flags;
  std::string lesson;  ///< The id of one to open.
  std::optional<std::pair<int, int>> size;
  RuntimeOptions runtime;
  std::optional<Precision> precision;  ///< The original's, or else float, unless set.
  /// Print the state as a line of JSON whenever it changes, for scripts that drive the window.
  bool report_state = false;
};

/// Returns when the user closes the window. Throws Error if it can't be opened.
void run_window(const WindowOptions& options);

}  // namespace argand
