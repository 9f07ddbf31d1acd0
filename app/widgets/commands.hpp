#pragma once

#include <imgui.h>

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace argand::ui {

/// Something that the user can do. Menus, shortcuts, tooltips and the help sheet all come from one
/// table of these, so they can't disagree.
struct Command {
  std::string_view group;
  const char* name;
  ImGuiKeyChord keys = 0;
  std::string_view help;
  std::function<void()> run;
  std::function<bool()> is_on;       ///< Empty unless it is a switch.
  std::function<bool()> is_enabled;  ///< Empty if it always is.

  bool can_run() const { return !is_enabled || is_enabled(); }
  bool is_lit() const { return is_on && is_on(); }
};

/// Such as "Ctrl+Shift+S".
std::string name_of_keys(ImGuiKeyChord keys);

// Each returns whether the user has asked for the command.
bool was_typed(const Command& command);
bool command_item(const Command& command);
bool command_button(const Command& command);

/// Every shortcut, the editor's too, and what the mouse does.
void draw_help_sheet(std::span<const Command> commands, bool& is_shown);

}  // namespace argand::ui
