#include "widgets/commands.hpp"

#include <array>
#include <utility>

#include "base/format.hpp"
#include "editor/view/input_replay.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

/// A second way to type a shortcut: + needs Shift on many keyboards, and the keypad has its own.
constexpr std::array<std::pair<ImGuiKeyChord, ImGuiKeyChord>, 4> other_spellings{{
    {ImGuiMod_Ctrl | ImGuiKey_Equal, ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Equal},
    {ImGuiMod_Ctrl | ImGuiKey_Equal, ImGuiMod_Ctrl | ImGuiKey_KeypadAdd},
    {ImGuiMod_Ctrl | ImGuiKey_Minus, ImGuiMod_Ctrl | ImGuiKey_KeypadSubtract},
    {ImGuiMod_Ctrl | ImGuiKey_0, ImGuiMod_Ctrl | ImGuiKey_Keypad0},
}};

}  // namespace

std::string name_of_keys(ImGuiKeyChord keys) {
  if (keys == 0) return {};
  const auto key = static_cast<ImGuiKey>(keys & ~ImGuiMod_Mask_);
  return formatted("{}{}{}", (keys & ImGuiMod_Ctrl) != 0 ? "Ctrl+" : "",
                   (keys & ImGuiMod_Shift) != 0 ? "Shift+" : "",
                   key == ImGuiKey_Equal ? "Plus" : ImGui::GetKeyName(key));
}

bool was_typed(const Command& command) {
  bool is_typed = command.keys != 0 && editor::was_pressed(command.keys);
  for (const auto& [keys, other] : other_spellings)
    is_typed = is_typed || (keys == command.keys && editor::was_pressed(other));
  return is_typed && command.can_run();
}

bool command_item(const Command& command) {
  const bool is_chosen = ImGui::MenuItem(command.name, name_of_keys(command.keys).c_str(),
                                         command.is_lit(), command.can_run());
  landmark(command.name, command.help);
  return is_chosen;
}

bool command_button(const Command& command) {
  ImGui::BeginDisabled(!command.can_run());
  const bool is_pressed = toggle_button(command.name, command.is_lit());
  ImGui::EndDisabled();
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
    tooltip(command.help, name_of_keys(command.keys));
  return is_pressed;
}

}  // namespace argand::ui
