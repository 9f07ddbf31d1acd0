#include <gtest/gtest.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <string>

#include "editor/code_editor.hpp"
#include "editor/view/grid.hpp"

namespace argand::editor {
namespace {

/// An editor in an ImGui context with no display, beside a button that could take its focus.
class EditorWidget : public testing::Test {
 protected:
  void SetUp() override {
    ImGui::CreateContext();
    io().IniFilename = nullptr;
    io().DisplaySize = {800, 400};
    io().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    io().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    editor.focus();
    settle();
  }

  void TearDown() override { ImGui::DestroyContext(); }

  static ImGuiIO& io() { return ImGui::GetIO(); }

  void frame() {
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("window", nullptr, ImGuiWindowFlags_NoDecoration);
    ImGui::PopStyleVar();
    cell = Grid::cell_size();
    changed = editor.draw("editor", {600, 400}) || changed;
    ImGui::SameLine();
    ImGui::Button("other", {100, 100});
    saved = saved || ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_S, ImGuiInputFlags_RouteGlobal);
    ImGui::End();
    ImGui::Render();
  }

  void settle() {
    while (!ImGui::GetCurrentContext()->InputEventsQueue.empty()) frame();
    frame();
    frame();
  }

  void open(const std::string& text) {
    editor.set_text(text);
    settle();
  }

  static void press(ImGuiKey key, std::initializer_list<ImGuiKey> modifiers = {}) {
    for (const ImGuiKey modifier : modifiers) io().AddKeyEvent(modifier, true);
    io().AddKeyEvent(key, true);
    io().AddKeyEvent(key, false);
    for (const ImGuiKey modifier : modifiers) io().AddKeyEvent(modifier, false);
  }

  static void type(const char* text) { io().AddInputCharactersUTF8(text); }

  /// Counts from 0, in a document of fewer than 100 lines that isn't scrolled.
  void point_at(int line, float column) const {
    io().AddMousePosEvent((column + 6) * cell.x, (static_cast<float>(line) + 0.8F) * cell.y);
  }

  static void click(int times = 1) {
    for (int i = 0; i < times; ++i) {
      io().AddMouseButtonEvent(ImGuiMouseButton_Left, true);
      io().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    }
  }

  std::string text() {
    settle();
    return editor.text();
  }

  std::string copied() {
    press(ImGuiKey_C, {ImGuiMod_Ctrl});
    settle();
    return ImGui::GetClipboardText();
  }

  static ImGuiWindow* shown_window(std::string_view part_of_name) {
    for (ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
      if (window->Active &&
          std::string_view(window->Name).find(part_of_name) != std::string::npos) {
        return window;
      }
    }
    return nullptr;
  }

  static ImVec2 scroll() { return shown_window("/text")->Scroll; }

  bool draws(ImU32 colour) {
    settle();
    return std::ranges::any_of(shown_window("/text")->DrawList->VtxBuffer,
                               [&](const ImDrawVert& vertex) { return vertex.col == colour; });
  }

  static const Palette& palette() { return palette_for_style(ImGui::GetStyle()); }

  CodeEditor editor;
  ImVec2 cell;
  bool changed = false;
  bool saved = false;
};

std::string lines(int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += "line\n";
  return text;
}

TEST_F(EditorWidget, ABurstOfInputComesOutInOrder) {
  for (const bool spread_over_frames : {true, false}) {
    io().ConfigInputTrickleEventQueue = spread_over_frames;
    open("old");
    press(ImGuiKey_A, {ImGuiMod_Ctrl});
    type("aπc");
    press(ImGuiKey_LeftArrow);
    press(ImGuiKey_Backspace);
    type("b");
    press(ImGuiKey_End);
    press(ImGuiKey_Enter);
    press(ImGuiKey_Tab);
    type("dé");
    press(ImGuiKey_F, {ImGuiMod_Ctrl});
    type("bc");
    press(ImGuiKey_Escape);
    type("x");
    EXPECT_EQ(text(), "ax\n  dé");
  }
}

TEST_F(EditorWidget, ReportsOnlyTheUsersChanges) {
  open("a");
  editor.replace_text("b");
  press(ImGuiKey_End);
  settle();
  EXPECT_FALSE(changed);
  press(ImGuiKey_Z, {ImGuiMod_Ctrl});
  EXPECT_EQ(text(), "a");
  EXPECT_TRUE(changed);
  press(ImGuiKey_Z, {ImGuiMod_Ctrl, ImGuiMod_Shift});
  EXPECT_EQ(text(), "b");
  open("new");
  press(ImGuiKey_Z, {ImGuiMod_Ctrl});
  EXPECT_EQ(text(), "new");
}

TEST_F(EditorWidget, AHeldKeyRepeats) {
  open(lines(50));
  io().AddKeyEvent(ImGuiKey_DownArrow, true);
  settle();
  EXPECT_EQ(editor.cursor_line(), 2);
  for (int i = 0; i < 60; ++i) frame();
  EXPECT_GT(editor.cursor_line(), 10);
}

TEST_F(EditorWidget, CutsAndPastes) {
  open("one two");
  press(ImGuiKey_RightArrow, {ImGuiMod_Ctrl, ImGuiMod_Shift});
  press(ImGuiKey_X, {ImGuiMod_Ctrl});
  press(ImGuiKey_End);
  press(ImGuiKey_V, {ImGuiMod_Ctrl});
  EXPECT_EQ(text(), " twoone");
}

TEST_F(EditorWidget, LeavesOtherShortcutsToTheApplication) {
  press(ImGuiKey_S, {ImGuiMod_Ctrl});
  EXPECT_EQ(text(), "");
  EXPECT_TRUE(saved);
}

TEST_F(EditorWidget, TakesKeysOnlyWhileFocused) {
  io().AddMousePosEvent(650, 50);
  click();
  type("lost");
  EXPECT_EQ(text(), "");
  point_at(0, 0);
  click();
  type("kept");
  EXPECT_EQ(text(), "kept");
  EXPECT_TRUE(io().WantTextInput);
}

TEST_F(EditorWidget, ClicksSelectAWordThenALine) {
  open("first\none two three\nlast");
  point_at(1, 6.8F);
  click(2);
  EXPECT_EQ(copied(), "two");
  point_at(1, 1);
  click(3);
  EXPECT_EQ(copied(), "one two three\n");
}

TEST_F(EditorWidget, DraggingSelects) {
  open("first\n\tsecond");
  point_at(1, 7);
  io().AddMouseButtonEvent(ImGuiMouseButton_Left, true);
  point_at(0, 2);
  settle();
  io().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
  EXPECT_EQ(copied(), "rst\n\tsec");
}

TEST_F(EditorWidget, ScrollsToFollowTheCursor) {
  open(lines(500) + std::string(300, 'x'));
  press(ImGuiKey_End, {ImGuiMod_Ctrl});
  settle();
  EXPECT_GT(scroll().x, 300 * cell.x - 600);
  EXPECT_GT(scroll().y, 501 * cell.y - 400);
  editor.go_to(250, 1);
  settle();
  EXPECT_EQ(scroll().x, 0);
  EXPECT_NEAR(scroll().y, 250 * cell.y - 200, 2 * cell.y);
  open("short");
  EXPECT_EQ(scroll().y, 0);
}

TEST_F(EditorWidget, GoingOutOfRangeStopsAtTheEnds) {
  open("ab\ncd");
  editor.go_to(99, 99);
  type("x");
  EXPECT_EQ(text(), "ab\ncdx");
  editor.go_to(0, 0);
  type("y");
  EXPECT_EQ(text(), "yab\ncdx");
}

TEST_F(EditorWidget, DrawsOnlyTheLinesInSight) {
  open(lines(100));
  const int vertices = ImGui::GetDrawData()->TotalVtxCount;
  open(lines(50000));
  EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 2 * vertices);
}

TEST_F(EditorWidget, AMarkShowsItsMessageOverItsToken) {
  open("return wrong + 1;");
  EXPECT_FALSE(draws(palette().error));
  editor.set_marks({{1, 8, true, "undefined"}, {-1, 0, false, "nowhere"}});
  point_at(0, 2);
  EXPECT_TRUE(draws(palette().error));
  EXPECT_FALSE(draws(palette().warning));
  EXPECT_EQ(shown_window("Tooltip"), nullptr);
  point_at(0, 11);
  settle();
  EXPECT_NE(shown_window("Tooltip"), nullptr);
}

TEST_F(EditorWidget, ShowsTheHighlightedLineAndSuggestions) {
  EXPECT_FALSE(draws(palette().highlighted_line));
  EXPECT_FALSE(draws(palette().panel));
  editor.set_highlighted_line(1);
  type("si");
  EXPECT_TRUE(draws(palette().highlighted_line));
  EXPECT_TRUE(draws(palette().panel));
}

TEST_F(EditorWidget, ColoursFollowTheTheme) {
  open("return");
  const ImU32 on_dark = palette().of(Style::keyword);
  EXPECT_TRUE(draws(on_dark));
  ImGui::StyleColorsLight();
  EXPECT_FALSE(draws(on_dark));
  EXPECT_TRUE(draws(palette().of(Style::keyword)));
}

TEST_F(EditorWidget, KeepsItsTextAndHistoryWhenMoved) {
  type("a");
  settle();
  CodeEditor other = std::move(editor);
  EXPECT_EQ(other.text(), "a");
  editor = std::move(other);
  press(ImGuiKey_Z, {ImGuiMod_Ctrl});
  EXPECT_EQ(text(), "");
}

}  // namespace
}  // namespace argand::editor
