#pragma once

#include <vector>

#include "panels/course/course_actions.hpp"
#include "window/command_table.hpp"

namespace argand::ui {

/// The menus, and the buttons beside them.
class MenuBar {
 public:
  MenuBar(Workspace& workspace, Screen& screen, CommandTable& commands)
      : workspace_(workspace), screen_(screen), commands_(commands) {}

  void draw(FileActions& files, CourseActions& course, const Classroom& classroom);

 private:
  void draw_file_menu(FileActions& files);
  void draw_view_menu();
  void draw_comparisons_menu();
  void draw_porting_menu(FileActions& files);

  Workspace& workspace_;
  Screen& screen_;
  CommandTable& commands_;
  std::vector<Example> comparisons_;  ///< Read when their menu is first opened.
};

}  // namespace argand::ui
