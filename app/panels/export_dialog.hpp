#pragma once

#include <array>
#include <atomic>

#include "render/files/export_job.hpp"
#include "state/workspace.hpp"
#include "widgets/file_dialog.hpp"

namespace argand::ui {

/// Exports the current sketch's picture or values, in the background.
class ExportDialog {
 public:
  explicit ExportDialog(const Wake& wake);

  void open(ExportFormat format);
  /// Call on every frame.
  void draw(Workspace& workspace);
  bool busy() const { return task_.busy(); }

 private:
  void draw_settings(Workspace& workspace);
  void draw_size(const Grid& shown);
  /// Returns whether there is an output to save.
  bool draw_outputs(const Run* run);
  void draw_progress();
  void draw_outcome() const;
  void ask_for_path(Workspace& workspace);

  bool is_shown_ = false;
  std::array<int, 2> size_{1920, 1080};
  ExportJob job_{.margins = {true, true}};
  bool has_started_ = false;
  bool was_cancelled_ = false;
  FileDialog files_;
  Runtime* runtime_ = nullptr;
  std::atomic<float> progress_ = 0;
  Task<ExportJob, int> task_;  ///< Gives the attempt that it finished.
};

}  // namespace argand::ui
