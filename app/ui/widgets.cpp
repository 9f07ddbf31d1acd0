#include "ui/widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "sketch/number_text.hpp"
#include "support/errors.hpp"
#include "support/format.hpp"

namespace argand::ui {

void text(std::string_view words, ImU32 tint) {
  ImGui::PushStyleColor(ImGuiCol_Text, tint);
  ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                         words.empty() ? nullptr : words.data() + words.size());
  ImGui::PopStyleColor();
}

void wrapped(std::string_view words, ImU32 tint) {
  ImGui::PushTextWrapPos();
  text(words, tint);
  ImGui::PopTextWrapPos();
}

void label(std::string_view words) {
  ImGui::AlignTextToFramePadding();
  text(words, colour::dim);
  ImGui::SameLine();
}

void tooltip(std::string_view words) {
  if (words.empty() || !ImGui::BeginItemTooltip()) return;
  ImGui::PushTextWrapPos(em(26));
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool button(const char* name, std::string_view help) {
  const bool pressed = ImGui::Button(name);
  landmark(name);
  tooltip(help);
  return pressed;
}

bool segmented(std::initializer_list<const char*> names, int& index, std::string_view help) {
  const int before = index;
  int position = 0;
  for (const char* name : names) {
    if (position != 0) ImGui::SameLine(0, 1);
    const bool is_on = position == before;
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(is_on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    ImGui::PushStyleColor(
        ImGuiCol_ButtonHovered,
        ImGui::GetColorU32(is_on ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
    if (button(name, help)) index = position;
    ImGui::PopStyleColor(2);
    ++position;
  }
  return index != before;
}

bool complex_input(const char* id, Point& value, const std::string& shown) {
  std::string typed = shown;
  const bool edited =
      ImGui::InputTextWithHint(id, "such as 1+2i", &typed, ImGuiInputTextFlags_AutoSelectAll);
  if (!ImGui::IsItemActive() && !edited) return false;
  try {
    const Point z = parse_complex(typed);
    if (edited) value = z;
    return edited;
  } catch (const Error& error) {
    if (!typed.empty()) {
      ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.2F)});
      ImGui::SetTooltip("%s", error.what());
    }
    return false;
  }
}

void splitter(Split split, float length, float& size, float smallest, float largest) {
  const bool upright = split == Split::left_from_right;
  ImGui::InvisibleButton(upright ? "upright splitter" : "level splitter",
                         upright ? ImVec2(em(0.7F), length) : ImVec2(length, em(0.3F)));
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  }
  if (ImGui::IsItemActive())
    size += upright ? ImGui::GetIO().MouseDelta.x : -ImGui::GetIO().MouseDelta.y;
  size = std::clamp(size, smallest, std::max(smallest, largest));
}

void badge(ImVec2 at, ImVec2 anchor, std::string_view words, ImU32 tint) {
  const std::string shown(words);
  const ImVec2 padding{em(0.25F), em(0.1F)};
  const ImVec2 size = ImGui::CalcTextSize(shown.c_str()) + padding * 2;
  const ImVec2 corner = ImFloor(at - size * anchor);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, corner + size, colour::shade, em(0.2F));
  canvas.AddText(corner + padding, tint, shown.c_str());
}

std::string fitted(std::string words, float width) {
  if (ImGui::CalcTextSize(words.c_str()).x <= width) return words;
  while (!words.empty() && ImGui::CalcTextSize((words + "…").c_str()).x > width) {
    while (words.size() > 1 && (words.back() & 0xC0) == 0x80) words.pop_back();
    words.pop_back();
  }
  return words + "…";
}

std::map<std::string, ImVec4>& landmarks() {
  static std::map<std::string, ImVec4> boxes;
  return boxes;
}

void landmark(const std::string& name) {
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 size = ImGui::GetItemRectSize();
  landmarks()[name] = {corner.x, corner.y, size.x, size.y};
}

}  // namespace argand::ui
