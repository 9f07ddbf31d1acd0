#include "window/main_view.hpp"

#include <cmath>
#include <utility>

#include "base/format.hpp"
#include "panels/animation_controls.hpp"
#include "panels/messages.hpp"
#include "panels/panels.hpp"
#include "panels/porting.hpp"
#include "state/open_panels.hpp"
#include "widgets/legend.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

/// Two editors stand side by side in a column of this many ems, and else one above the other.
constexpr float side_by_side_ems = 46;

/// A map is short, a kernel has long lines, and a port has two texts. Each keeps its own width.
Divider editor_divider(Settings& settings, const Tab& tab, float room) {
  const auto divider = [&](const char* name, float usual) {
    return Divider(settings, name, {room, usual, em(16), em(36)});
  };
  if (tab.original.document) {
    constexpr float wide_share = 0.56F;
    const bool fits_both = room * wide_share >= em(side_by_side_ems + 10);
    return divider("editors_width", room * (fits_both ? wide_share : 0.42F));
  }
  return tab.live.kernel_build() ? divider("kernel_editor_width", std::min(0.44F * room, em(58)))
                                 : divider("editor_width", std::min(0.34F * room, em(42)));
}

void draw_what_to_notice(const Tab& tab) {
  const LiveSketch& live = tab.live;
  // Once the text is edited, the line may no longer be true.
  if (tab.is_modified() || live.problem() || !(live.build() || live.kernel_build())) return;
  if (!live.sketch().notice.empty()) wrapped(live.sketch().notice, colour::dim);
}

}  // namespace

MainView::MainView(Workspace& workspace, Classroom& classroom, Settings& settings,
                   const RuntimeOptions& options, const Wake& wake)
    : workspace_(workspace),
      classroom_(classroom),
      settings_(settings),
      files_(workspace, classroom),
      course_(classroom, files_),
      gallery_(options, wake),
      functions_(workspace.runtime(), wake),
      contour_(wake),
      exports_(wake) {
  add_file_commands();
  add_picture_commands();
  add_panel_commands();
  add_window_commands();
}

void MainView::draw_sketch_tabs() {
  if (!ImGui::BeginTabBar(
          "sketches", ImGuiTabBarFlags_DrawSelectedOverline | ImGuiTabBarFlags_FittingPolicyShrink))
    return;
  // The workspace says which tab is current; the bar only shows it and reports clicks.
  const int current = workspace_.current().id();
  for (const auto& tab : workspace_.tabs()) {
    ImGuiTabItemFlags flags = ImGuiTabItemFlags_NoAssumedClosure;
    if (tab->is_modified()) flags |= ImGuiTabItemFlags_UnsavedDocument;
    if (tab->id() == current) flags |= ImGuiTabItemFlags_SetSelected;
    bool stays_open = true;
    ImGui::PushStyleColor(ImGuiCol_Text, tab->live.problem() ? colour::error : colour::text);
    if (ImGui::BeginTabItem(formatted("{}###{}", tab->name(), tab->id()).c_str(),
                            tab->is_answer ? nullptr : &stays_open, flags))
      ImGui::EndTabItem();
    ImGui::PopStyleColor();
    landmark("tab " + tab->name());
    tooltip(tab->path().string());
    if (ImGui::IsItemClicked()) workspace_.select(*tab);
    if (!stays_open) files_.ask_to_close(*tab);
  }
  if (workspace_.tabs().size() < max_open_sketches) {
    if (ImGui::TabItemButton("+", ImGuiTabItemFlags_Trailing))
      workspace_.add_copy(workspace_.current());
    tooltip("Add a copy of this sketch, to change and compare.");
  }
  ImGui::EndTabBar();
}

void MainView::draw_sketch_pane() {
  ImGui::BeginChild("sketch", {0, 0}, ImGuiChildFlags_None, plain_pane);
  draw_sketch_tabs();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  Tab& tab = workspace_.current();
  if (std::exchange(shown_tab_, tab.id()) != tab.id()) tab.editor.focus();
  ImGui::PushID(tab.id());
  files_.draw_banners(tab);
  draw_editor_and_footer(tab, "editor", true, [&] {
    draw_what_to_notice(tab);
    draw_sketch_controls(workspace_);
  });
  ImGui::PopID();
  if (ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows)) tab.original.has_focus = false;
  ImGui::EndChild();
}

void MainView::draw_sketch_column() {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  if (workspace_.current().original.document && room.x >= em(side_by_side_ems)) {
    draw_original_pane(workspace_, files_, {std::floor(room.x / 2), 0});
    ImGui::SameLine();
  } else if (workspace_.current().original.document) {
    Divider below(settings_, "sketch_height", {room.y, 0.6F * room.y, em(10), em(7)});
    draw_original_pane(workspace_, files_, {0, std::floor(room.y - below.size())});
    below.draw(Split::bottom_from_top, room.x);
  }
  draw_sketch_pane();
}

void MainView::draw_welcome() {
  ImGui::PushStyleColor(ImGuiCol_Border, colour::faded(colour::accent, 0.6F));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1), em(0.8F)});
  ImGui::BeginChild("welcome", {0, 0}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_Borders);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  heading("Welcome to Argand", 1.2F);
  same_line_at_right(ImGui::CalcTextSize("Dismiss").x);
  if (ImGui::TextLink("Dismiss")) classroom_.show_playground();
  landmark("Open the playground");
  wrapped(
      "Edit the function below, and its picture follows as you type. The badge over the "
      "picture says whether it is right.");
  if (primary_button("Browse the gallery", command("Gallery").help)) toggle_page(Page::gallery);
  same_line_if_room(button_width("Start the course"), em(0.5F));
  if (button("Start the course",
             "Short lessons that take complex code from C, C++ or Fortran to the GPU. They assume "
             "no CUDA, and need no GPU."))
    classroom_.show_contents();
  ImGui::EndChild();
}

void MainView::draw_detail() {
  ImGui::BeginChild("detail", {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
  switch (workspace_.choices.detail) {
    case Detail::errors: draw_errors_panel(workspace_); break;
    case Detail::compare: draw_compare_panel(workspace_); break;
    case Detail::probe: draw_probe_panel(workspace_); break;
    case Detail::machine_code: code_.draw(workspace_); break;
    case Detail::port: draw_port_panel(workspace_, files_); break;
    case Detail::contour: contour_.draw_panel(workspace_); break;
  }
  ImGui::EndChild();
}

/// The tables and the port need more room than the other details, so each kind keeps its own.
Divider MainView::detail_divider(float room) {
  const auto divider = [&](const char* name, float ems, float share) {
    return Divider(settings_, name, {room, std::min(em(ems), room * share), em(6), em(14)});
  };
  switch (workspace_.choices.detail) {
    case Detail::compare:
    case Detail::machine_code: return divider("table_height", 21, 0.46F);
    case Detail::port: return divider("port_height", 30, 0.52F);
    case Detail::contour: return divider("contour_height", 10, 0.35F);
    default: return divider("detail_height", 14, 0.4F);
  }
}

void MainView::draw_plots(ImVec2 size) {
  // With its panel closed, a contour takes neither the mouse nor any time.
  const bool has_contour = workspace_.shows(Detail::contour);
  plots_.draw(workspace_, size, has_contour ? &contour_ : nullptr);
  if (has_contour) contour_.update(workspace_);
}

void MainView::draw_results_column() {
  if (workspace_.current().live.kernel_build()) {
    kernels_.draw(workspace_.current());
    return;
  }
  draw_picture_bar();
  const Choices& choices = workspace_.choices;
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const bool shows_detail = choices.show_detail;
  Divider detail = detail_divider(room.y);
  const float spacing = ImGui::GetStyle().ItemSpacing.y;
  const float below = legend_height() + ImGui::GetFrameHeight() + 2 * spacing +
                      (shows_detail ? detail.size() + em(0.3F) + 2 * spacing : 0);
  draw_plots({room.x, std::floor(room.y - below)});
  draw_legend(choices.show_error_map, choices.look.colouring);
  if (shows_detail) detail.draw(Split::bottom_from_top, room.x);
  draw_detail_tabs();
  if (shows_detail) draw_detail();
}

void MainView::draw_page() {
  const Page page = page_;
  heading(page == Page::gallery ? "Gallery" : "Functions", 1.5F);
  same_line_at_right(button_width("Back to the picture"));
  if (button("Back to the picture", "Or press Escape.")) toggle_page(page);
  if (page == Page::gallery) {
    if (const auto example = gallery_.draw()) {
      files_.attempt([&] {
        workspace_.open_example(*example);
        show_sketches();
      });
    }
  } else if (const auto example = functions_.draw(workspace_.preferred_colouring())) {
    files_.attempt([&] {
      workspace_.try_example(example->name, example->text);
      show_sketches();
    });
  }
}

void MainView::draw_playground(ImVec2 room) {
  // A fault's message is under the editor.
  if (workspace_.current().live.problem() || workspace_.current().is_held()) shows_editor_ = true;
  if (shows_editor_) {
    Divider editor = editor_divider(settings_, workspace_.current(), room.x);
    ImGui::BeginChild("texts", {editor.size(), room.y}, ImGuiChildFlags_None, plain_pane);
    if (classroom_.offers_choice()) draw_welcome();
    draw_sketch_column();
    ImGui::EndChild();
    editor.draw(Split::left_from_right, room.y);
  }
  ImGui::BeginChild("results", {0, room.y}, ImGuiChildFlags_None, plain_pane);
  if (page_ == Page::functions) {
    draw_page();
  } else {
    draw_results_column();
  }
  ImGui::EndChild();
}

void MainView::draw() {
  landmarks().clear();
  const ImGuiViewport& viewport = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(viewport.Pos + ImVec2(0, em(0.4F)));
  ImGui::SetNextWindowSize(viewport.Size - ImVec2(0, em(0.4F)));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("Argand", nullptr,
               plain_pane | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar();
  take_shortcuts();
  draw_menu_bar();
  kernels_.set_colouring(workspace_.choices.look.colouring);

  const Place place = classroom_.place();
  const ImVec2 room =
      ImGui::GetContentRegionAvail() - ImVec2(0, ImGui::GetTextLineHeightWithSpacing());
  if (page_ == Page::gallery || (page_ == Page::functions && place == Place::lesson)) {
    draw_page();
  } else if (place == Place::contents) {
    course_.draw_contents();
  } else {
    place == Place::lesson ? draw_lesson(room) : draw_playground(room);
    draw_timing_strip(workspace_);
  }
  if (page_ != Page::gallery) gallery_.pause();
  if (shows_sketches()) advance_animation(workspace_);

  files_.draw();
  ImGui::End();
  draw_device_window(workspace_);
  draw_layout_window(workspace_);
  draw_equivalents_window(workspace_);
  draw_project_export_window(workspace_);
  exports_.draw(workspace_);
  draw_help_sheet(commands_, shows_help_);
  if (classroom_.place() != Place::lesson) remember_open_panels(workspace_.choices, settings_);
}

}  // namespace argand::ui
