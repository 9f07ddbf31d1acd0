#pragma once

#include <functional>

#include "state/workspace.hpp"
#include "ui/file_dialog.hpp"

namespace argand::ui {

/// Opening, saving, closing and quitting, with the questions that keep text from being lost.
class FileActions {
 public:
  explicit FileActions(Workspace& workspace) : workspace_(workspace) {}

  /// Runs an action, and turns its Error into the workspace's notice.
  void attempt(const std::function<void()>& action);

  void ask_to_open();
  void save(Tab& tab);
  void ask_to_save_as(Tab& tab);
  void ask_to_close(const Tab& tab) { closing_tab_ = tab.id(); }
  void ask_to_quit() { is_quitting_ = true; }

  bool is_finished() const { return is_finished_; }

  /// Draws whichever question is open, and acts once none is left.
  void draw();

 private:
  /// The tab that must be saved or given up before closing or quitting can go on.
  Tab* tab_in_question();
  void draw_question(Tab& tab);
  void draw_notice();

  Workspace& workspace_;
  FileDialog dialog_;
  int closing_tab_ = 0;
  bool is_quitting_ = false;
  bool is_finished_ = false;
};

}  // namespace argand::ui
