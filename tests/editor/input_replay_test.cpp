#include "editor/view/input_replay.hpp"

#include <gtest/gtest.h>

namespace argand::editor {
namespace {

TEST(InputReplay, SeesAShortcutWhoseCtrlIsLetGoWithinTheFrame) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {100, 100};
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  io.AddKeyEvent(ImGuiMod_Ctrl, true);
  ImGui::NewFrame();
  ImGui::EndFrame();
  io.AddKeyEvent(ImGuiKey_S, true);
  io.AddKeyEvent(ImGuiMod_Ctrl, false);
  ImGui::NewFrame();
  EXPECT_TRUE(was_pressed(ImGuiMod_Ctrl | ImGuiKey_S));
  EXPECT_FALSE(was_pressed(ImGuiKey_S));
  ImGui::EndFrame();
  ImGui::DestroyContext();
}

}  // namespace
}  // namespace argand::editor
