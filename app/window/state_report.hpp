#pragma once

#include <string>

#include "state/workspace.hpp"
#include "window/main_view.hpp"

namespace argand {

/// Prints what the window shows as a line of JSON after each frame, so that a script can wait on
/// state instead of time.
class StateReport {
 public:
  explicit StateReport(std::string renderer) : renderer_(std::move(renderer)) {}

  void print(const Workspace& workspace, const Classroom& classroom, const ui::MainView& view,
             bool busy);

 private:
  std::string renderer_;
  int frames_ = 0;
};

}  // namespace argand
