#include "editor/view/keyboard.hpp"

#include <imgui_internal.h>

#include <array>

#include "editor/view/input_replay.hpp"

namespace argand::editor {
namespace {

struct Binding {
  ImGuiKeyChord modifiers;
  ImGuiKey key;
  Action action;
};

constexpr ImGuiKeyChord plain = ImGuiMod_None;
constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord shift = ImGuiMod_Shift;

/// The first that fits is taken. Shift may be added to any of them.
constexpr auto bindings = std::to_array<Binding>({
    {ctrl | shift, ImGuiKey_Z, Action::redo},
    {shift, ImGuiKey_Delete, Action::cut},
    {shift, ImGuiKey_Insert, Action::paste},
    {plain, ImGuiKey_LeftArrow, Action::left},
    {plain, ImGuiKey_RightArrow, Action::right},
    {ctrl, ImGuiKey_LeftArrow, Action::word_left},
    {ctrl, ImGuiKey_RightArrow, Action::word_right},
    {plain, ImGuiKey_UpArrow, Action::up},
    {plain, ImGuiKey_DownArrow, Action::down},
    {plain, ImGuiKey_PageUp, Action::page_up},
    {plain, ImGuiKey_PageDown, Action::page_down},
    {plain, ImGuiKey_Home, Action::line_start},
    {plain, ImGuiKey_End, Action::line_end},
    {ctrl, ImGuiKey_Home, Action::text_start},
    {ctrl, ImGuiKey_End, Action::text_end},
    {ctrl, ImGuiKey_A, Action::select_all},
    {plain, ImGuiKey_Backspace, Action::erase_left},
    {plain, ImGuiKey_Delete, Action::erase_right},
    {ctrl, ImGuiKey_Backspace, Action::erase_word_left},
    {ctrl, ImGuiKey_Delete, Action::erase_word_right},
    {plain, ImGuiKey_Enter, Action::enter},
    {plain, ImGuiKey_KeypadEnter, Action::enter},
    {plain, ImGuiKey_Tab, Action::tab},
    {ctrl, ImGuiKey_Slash, Action::toggle_comment},
    {ctrl, ImGuiKey_KeypadDivide, Action::toggle_comment},
    {ctrl, ImGuiKey_D, Action::duplicate_lines},
    {ctrl | shift, ImGuiKey_K, Action::erase_lines},
    {ImGuiMod_Alt, ImGuiKey_UpArrow, Action::move_lines_up},
    {ImGuiMod_Alt, ImGuiKey_DownArrow, Action::move_lines_down},
    {ctrl, ImGuiKey_M, Action::other_bracket},
    {plain, ImGuiKey_F8, Action::next_mark},
    {plain, ImGuiKey_F3, Action::find_next},
    {ctrl, ImGuiKey_C, Action::copy},
    {ctrl, ImGuiKey_Insert, Action::copy},
    {ctrl, ImGuiKey_X, Action::cut},
    {ctrl, ImGuiKey_V, Action::paste},
    {ctrl, ImGuiKey_Z, Action::undo},
    {ctrl, ImGuiKey_Y, Action::redo},
    {ctrl, ImGuiKey_F, Action::find},
    {ctrl, ImGuiKey_G, Action::find_next},
    {ctrl, ImGuiKey_H, Action::replace},
    {ctrl | ImGuiMod_Alt, ImGuiKey_Enter, Action::replace_all},
    {ctrl, ImGuiKey_Space, Action::suggest},
    {plain, ImGuiKey_Escape, Action::escape},
});

void run_with_clipboard(EditorState& state, Command command) {
  if (command.action == Action::copy || command.action == Action::cut) {
    const std::string selected(state.document_of(state.field).selected_text());
    if (!selected.empty()) ImGui::SetClipboardText(selected.c_str());
    if (command.action == Action::copy) return;
  }
  if (command.action == Action::paste) {
    const char* clipboard = ImGui::GetClipboardText();
    if (clipboard == nullptr) return;
    command.text = clipboard;
  }
  state.run(command);
}

void press(EditorState& state, ImGuiKey key, ImGuiKeyChord modifiers) {
  for (const Binding& binding : bindings) {
    if (binding.key == key &&
        (binding.modifiers == modifiers || (binding.modifiers | shift) == modifiers)) {
      run_with_clipboard(state, {binding.action, (modifiers & shift) != 0});
      return;
    }
  }
}

void type(EditorState& state, unsigned int character, ImGuiKeyChord modifiers) {
  // AltGr, which does type, can arrive as Ctrl+Alt.
  const bool is_shortcut = (modifiers & (ctrl | ImGuiMod_Alt)) == ctrl;
  if (is_shortcut || character < ' ' || character == 0x7F) return;
  std::array<char, 5> utf8{};
  ImTextCharToUtf8(utf8.data(), character);
  state.run({Action::type, false, utf8.data()});
}

void claim_keyboard() {
  const ImGuiID owner = ImGui::GetID("keyboard");
  for (const ImGuiKey key : {ImGuiKey_Escape, ImGuiKey_LeftAlt, ImGuiKey_RightAlt}) {
    ImGui::SetKeyOwner(key, owner);
  }
  ImGui::SetNextFrameWantCaptureKeyboard(true);
  ImGui::GetCurrentContext()->PlatformImeData.WantTextInput = true;
}

}  // namespace

void take_keyboard_input(EditorState& state) {
  claim_keyboard();

  replay_input([&](const ImGuiInputEvent& event, ImGuiKeyChord modifiers) {
    if (event.Type == ImGuiInputEventType_Text) type(state, event.Text.Char, modifiers);
    if (event.Type == ImGuiInputEventType_Key && event.Key.Down) {
      press(state, event.Key.Key, modifiers);
    }
  });

  // A held key repeats without events.
  for (int code = ImGuiKey_Keyboard_BEGIN; code < ImGuiKey_Keyboard_END; ++code) {
    const auto key = static_cast<ImGuiKey>(code);
    if (ImGui::IsKeyPressed(key, true) && !ImGui::IsKeyPressed(key, false)) {
      press(state, key, ImGui::GetIO().KeyMods);
    }
  }
}

}  // namespace argand::editor
