#pragma once

#include <imgui_internal.h>

namespace argand::editor {

/// Calls `visit(event, modifiers)` for each input event of this frame, with the modifiers that were
/// held at that moment. ImGui's public state has only those at the frame's end, so it misses a
/// shortcut whose Ctrl is let go within the frame.
template <class Visit>
void replay_input(Visit visit) {
  const auto modifier_of = [](const ImGuiInputEvent& event) -> ImGuiKeyChord {
    return event.Type == ImGuiInputEventType_Key ? event.Key.Key & ImGuiMod_Mask_ : 0;
  };
  // Each modifier event is a change, so undoing them all gives the modifiers at the frame's start.
  const ImVector<ImGuiInputEvent>& events = ImGui::GetCurrentContext()->InputEventsTrail;
  ImGuiKeyChord modifiers = ImGui::GetIO().KeyMods;
  for (const ImGuiInputEvent& event : events) modifiers ^= modifier_of(event);
  for (const ImGuiInputEvent& event : events) visit(event, modifiers ^= modifier_of(event));
}

inline bool was_pressed(ImGuiKeyChord chord) {
  bool pressed = false;
  replay_input([&](const ImGuiInputEvent& event, ImGuiKeyChord modifiers) {
    pressed = pressed || (event.Type == ImGuiInputEventType_Key && event.Key.Down &&
                          (event.Key.Key | modifiers) == chord);
  });
  return pressed;
}

}  // namespace argand::editor
