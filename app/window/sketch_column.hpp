#pragma once

#include "panels/file_actions.hpp"
#include "window/screen.hpp"

namespace argand::ui {

/// The tabs and the current sketch's editor, with its original beside it or above.
class SketchColumn {
 public:
  SketchColumn(Workspace& workspace, Settings& settings, Screen& screen, FileActions& files)
      : workspace_(workspace), settings_(settings), screen_(screen), files_(files) {}

  /// Two editors stand side by side in a column of this many ems, and else one above the other.
  static constexpr float side_by_side_ems = 46;

  /// Fills the rest of the current window.
  void draw();

 private:
  Workspace& workspace_;
  Settings& settings_;
  Screen& screen_;
  FileActions& files_;
};

}  // namespace argand::ui
