#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "panels/contour_tool.hpp"
#include "panels/export_dialog.hpp"
#include "panels/file_actions.hpp"
#include "widgets/commands.hpp"
#include "window/screen.hpp"

namespace argand::ui {

/// Everything that the user can do by a menu, a button or a shortcut. Each is known by its name.
class CommandTable {
 public:
  CommandTable(Workspace& workspace, const Classroom& classroom, Settings& settings, Screen& screen,
               FileActions& files, ExportDialog& exports, ContourTool& contour);

  std::span<const Command> all() const { return commands_; }
  const Command& named(std::string_view name) const;

  // These run what the user chooses.
  void take_shortcuts();
  void draw_items(std::initializer_list<const char*> names);
  void draw_buttons(std::initializer_list<const char*> names, float gap = 1);

 private:
  void add_file_commands(FileActions& files, ExportDialog& exports);
  void add_picture_commands();
  void add_panel_commands(ContourTool& contour);
  void add_window_commands(const Classroom& classroom, Settings& settings);

  Workspace& workspace_;
  Screen& screen_;
  std::vector<Command> commands_;
};

}  // namespace argand::ui
