#include "widgets/widgets.hpp"

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "numbers/number_text.hpp"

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

void text_cell(std::string_view words, ImU32 tint) {
  ImGui::TableNextColumn();
  text(words, tint);
}

void wrapped_cell(std::string_view words, ImU32 tint) {
  ImGui::TableNextColumn();
  wrapped(words, tint);
}

void value_row(std::string_view name, std::string_view value, std::string_view help) {
  text_cell(name, colour::dim);
  tooltip(help);
  text_cell(value);
  tooltip(help);
}

void label(std::string_view words, float next_width) {
  ImGui::AlignTextToFramePadding();
  text(words, colour::dim);
  ImGui::SameLine();
  if (next_width != 0) ImGui::SetNextItemWidth(next_width);
}

void tooltip(std::string_view words, std::string_view keys) {
  if (words.empty() || !ImGui::BeginItemTooltip()) return;
  ImGui::PushTextWrapPos(em(26));
  text(words);
  ImGui::PopTextWrapPos();
  if (!keys.empty()) text(keys, colour::accent);
  ImGui::EndTooltip();
}

bool button(const char* name, std::string_view help) {
  const bool pressed = ImGui::Button(name);
  landmark(name, help);
  return pressed;
}

bool begin_menu(const std::string& name) {
  const bool is_open = ImGui::BeginMenu(name.c_str());
  if (!is_open) landmark(name);
  return is_open;
}

bool menu_item(const std::string& name, std::string_view help, const char* keys) {
  const bool chosen = ImGui::MenuItem(name.c_str(), keys);
  landmark(name, help);
  return chosen;
}

bool primary_button(const char* name, std::string_view help) {
  ImGui::PushStyleColor(ImGuiCol_Button, colour::primary);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, colour::faded(colour::primary, 0.85F));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, colour::faded(colour::primary, 0.7F));
  ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32_WHITE);
  const bool pressed =
      ImGui::Button(name, {std::max(em(8), ImGui::CalcTextSize(name).x + em(2)), 0});
  ImGui::PopStyleColor(4);
  landmark(name, help);
  return pressed;
}

bool toggle_button(const char* name, bool is_on, std::string_view help) {
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ImGui::GetColorU32(is_on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        ImGui::GetColorU32(is_on ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
  const bool pressed = button(name, help);
  ImGui::PopStyleColor(2);
  return pressed;
}

float button_width(const char* name) {
  return ImGui::CalcTextSize(name, nullptr, true).x + 2 * ImGui::GetStyle().FramePadding.x;
}

float row_width(std::initializer_list<const char*> names) {
  float width = 0;
  for (const char* name : names) width += button_width(name) + 1;
  return width;
}

void same_line_if_room(float width, float gap) {
  ImGui::SameLine(0, gap);
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void same_line_at_right(float width) {
  same_line_if_room(width, em(0.6F));
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(0.0F, std::floor(ImGui::GetContentRegionAvail().x - width)));
}

void heading(std::string_view words, float scale) {
  ImGui::PushFont(font(Face::bold), ImGui::GetStyle().FontSizeBase * scale);
  text(words);
  ImGui::PopFont();
}

bool segmented(std::initializer_list<const char*> names, int& index, std::string_view help) {
  const int before = index;
  int position = 0;
  for (const char* name : names) {
    if (position != 0) ImGui::SameLine(0, 1);
    if (toggle_button(name, position == before, help)) index = position;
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

bool text_field(const char* id, const char* hint, std::string& value) {
  static std::string last_edit;  // Only one field is typed in at a time.
  std::string typed = value;
  if (ImGui::InputTextWithHint(id, hint, &typed)) last_edit = typed;
  if (!ImGui::IsItemDeactivatedAfterEdit()) return false;
  value = trim(last_edit);
  return true;
}

bool search_field(const char* name, const char* hint, std::string& query) {
  ImGui::PushID(name);
  int& last_frame = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("last frame"), -2);
  if (std::exchange(last_frame, ImGui::GetFrameCount()) + 1 != ImGui::GetFrameCount())
    ImGui::SetKeyboardFocusHere();
  // The history callback is what claims Up and Down.
  const bool is_entered = ImGui::InputTextWithHint("##search", hint, &query,
                                                   ImGuiInputTextFlags_EnterReturnsTrue |
                                                       ImGuiInputTextFlags_AutoSelectAll |
                                                       ImGuiInputTextFlags_CallbackHistory,
                                                   [](ImGuiInputTextCallbackData*) { return 0; });
  ImGui::PopID();
  landmark(name);
  if (ImGui::IsItemActive()) landmark("typing a search");
  return is_entered;
}

bool begin_report_table(const char* id, std::initializer_list<const char*> headings) {
  if (!ImGui::BeginTable(id, static_cast<int>(headings.size()),
                         ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit))
    return false;
  for (const char* const& heading : headings) {
    ImGui::TableSetupColumn(
        heading, &heading + 1 == headings.end() ? ImGuiTableColumnFlags_WidthStretch : 0);
  }
  ImGui::TableHeadersRow();
  return true;
}

bool begin_tool_window(const char* title, bool& is_shown, float width, bool is_centred) {
  if (!is_shown) return false;
  const ImVec2 room = ImGui::GetMainViewport()->Size - ImVec2(em(1), em(4.5F));
  width = std::min(width, room.x);
  // At the right, so that the sketch stays in sight.
  ImGui::SetNextWindowPos({room.x + em(0.5F) - width, em(2.4F)}, ImGuiCond_Appearing);
  if (is_centred)
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_PopupBg) | IM_COL32_BLACK);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::Begin(title, &is_shown, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  if (ImGui::IsWindowFocused() && ImGui::IsKeyPressed(ImGuiKey_Escape)) is_shown = false;
  return true;
}

bool begin_modal(const char* title, float width) {
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({width, 0});
  return ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize);
}

void badge(ImVec2 at, ImVec2 anchor, std::string_view words, ImU32 tint) {
  const std::string shown(words);
  const ImVec2 padding{em(0.25F), em(0.1F)};
  const ImVec2 size = ImGui::CalcTextSize(shown.c_str()) + padding * 2;
  const ImVec2 corner = ImFloor(at - size * anchor);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, corner + size, colour::shade, em(0.2F));
  canvas.AddText(corner + padding, colour::over_picture(tint), shown.c_str());
}

void mark_wrong_value(ImVec2 at, const std::string& words) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImRect room(canvas.GetClipRectMin(), canvas.GetClipRectMax());
  if (!ImRect(room.Min - ImVec2(2, 2), room.Max + ImVec2(2, 2)).Contains(at)) return;
  const float radius = em(0.8F);
  canvas.AddCircle(at, radius, colour::panel, 0, em(0.35F));
  canvas.AddCircle(at, radius, colour::text, 0, em(0.14F));
  const ImVec2 padding{em(0.25F), em(0.1F)};
  const float wrap = room.GetWidth() - 2 * padding.x;
  const ImVec2 size = ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap) + padding * 2;
  const float y = at.y > room.GetCenter().y ? at.y - 1.4F * radius - size.y : at.y + 1.4F * radius;
  const ImVec2 corner = ImFloor(ImMax(ImMin({at.x - size.x / 2, y}, room.Max - size), room.Min));
  canvas.AddRectFilled(corner, corner + size, colour::panel, em(0.2F));
  canvas.AddText(nullptr, 0, corner + padding, colour::text, words.c_str(), nullptr, wrap);
  landmarks()["wrong value"] = {at.x - radius, at.y - radius, 2 * radius, 2 * radius};
}

std::string fitted(std::string words, float width) {
  if (ImGui::CalcTextSize(words.c_str()).x <= width) return words;
  const char* end = words.c_str();
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width - ImGui::CalcTextSize("…").x, 0,
                                  words.c_str(), nullptr, &end);
  words.resize(static_cast<std::size_t>(end - words.c_str()));
  return words + "…";
}

std::map<std::string, ImVec4>& landmarks() {
  static std::map<std::string, ImVec4> boxes;
  return boxes;
}

void landmark(const std::string& name, std::string_view help) {
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 size = ImGui::GetItemRectSize();
  landmarks()[name] = {corner.x, corner.y, size.x, size.y};
  tooltip(help);
}

}  // namespace argand::ui
