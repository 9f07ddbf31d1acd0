#include "window/results.hpp"

#include <algorithm>
#include <cmath>

#include "panels/accuracy_badge.hpp"
#include "panels/details.hpp"
#include "panels/divider.hpp"
#include "panels/porting.hpp"
#include "widgets/legend.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

/// Returns whether the user chose another.
bool colouring_picker(Colouring& colouring) {
  const Colouring before = colouring;
  ImGui::SetNextItemWidth(em(10.5F));
  if (!ImGui::BeginCombo("##colouring", std::string(info_of(colouring).title).c_str(),
                         ImGuiComboFlags_HeightLargest)) {
    landmark("colouring", "How values become colours.");
    return false;
  }
  for (const ColouringInfo& info : colourings) {
    const std::string title(info.title);
    if (ImGui::Selectable(title.c_str(), info.colouring == before)) colouring = info.colouring;
    landmark(title, info.help);
  }
  ImGui::EndCombo();
  return colouring != before;
}

/// The tables and the port need more room than the other details, so each kind keeps its own.
Divider detail_divider(Settings& settings, Detail detail, float room) {
  const auto divider = [&](const char* name, float ems, float share) {
    return Divider(settings, name, {room, std::min(em(ems), room * share), em(6), em(14)});
  };
  switch (detail) {
    case Detail::compare:
    case Detail::machine_code: return divider("table_height", 21, 0.46F);
    case Detail::port: return divider("port_height", 30, 0.52F);
    case Detail::contour: return divider("contour_height", 10, 0.35F);
    default: return divider("detail_height", 14, 0.4F);
  }
}

}  // namespace

void Results::draw_picture_bar() {
  const float gap = em(0.6F);
  if (Colouring colouring = workspace_.choices.look.colouring; colouring_picker(colouring))
    workspace_.viewer.prefer_colouring(colouring);
  const std::initializer_list<const char*> modes{"Plane", "Sphere", "Surface"};
  same_line_if_room(row_width(modes), gap);
  commands_.draw_buttons(modes);
  for (const char* name : {"Whole range", "Reset view"}) {
    ImGui::SameLine(0, gap);
    if (ImGui::GetContentRegionAvail().x >= button_width(name) + accuracy_badge_width() + gap)
      commands_.draw_buttons({name});
  }
  draw_accuracy_badge(workspace_.studies, workspace_.choices);
}

void Results::draw_plots(ImVec2 size) {
  // With its panel closed, a contour takes neither the mouse nor any time.
  const bool has_contour = workspace_.choices.shows(Detail::contour);
  plots_.draw(workspace_, size, has_contour ? &contour_ : nullptr);
  if (has_contour) contour_.update(workspace_.tabs.current());
}

void Results::draw_details() {
  Choices& choices = workspace_.choices;
  // Room was made for the panel only if it was shown before these buttons.
  const bool has_room = choices.show_detail;
  commands_.draw_buttons({"Errors", "Compare", "Probe", "Machine code", "Port", "Contour"});
  if (choices.show_detail) {
    if (choices.detail == Detail::port) draw_port_choices(workspace_);
    same_line_at_right(button_width("Hide"));
    if (button("Hide", "Give this room to the plots.")) choices.show_detail = false;
  }
  if (!has_room) return;
  ImGui::BeginChild("detail", {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
  switch (choices.detail) {
    case Detail::errors: draw_errors_panel(workspace_); break;
    case Detail::compare: draw_compare_panel(workspace_.tabs, workspace_.studies); break;
    case Detail::probe: draw_probe_panel(workspace_); break;
    case Detail::machine_code: code_.draw(workspace_.tabs); break;
    case Detail::port: draw_port_panel(workspace_, files_); break;
    case Detail::contour: draw_contour_panel(contour_, workspace_.tabs.current(), choices); break;
  }
  ImGui::EndChild();
}

void Results::draw_column(Settings& settings) {
  if (workspace_.tabs.current().live.kernel_build()) {
    kernels.draw(workspace_.tabs.current());
    return;
  }
  draw_picture_bar();
  const Choices& choices = workspace_.choices;
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const bool shows_detail = choices.show_detail;
  Divider detail = detail_divider(settings, choices.detail, room.y);
  const float spacing = ImGui::GetStyle().ItemSpacing.y;
  const float below = legend_height() + ImGui::GetFrameHeight() + 2 * spacing +
                      (shows_detail ? detail.size() + em(0.3F) + 2 * spacing : 0);
  draw_plots({room.x, std::floor(room.y - below)});
  draw_legend(choices.show_error_map, choices.look.colouring);
  if (shows_detail) detail.draw(Split::bottom_from_top, room.x);
  draw_details();
}

}  // namespace argand::ui
