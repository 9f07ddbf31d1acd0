// The menus, and the rows of buttons above and below the picture.

#include "panels/accuracy_badge.hpp"
#include "panels/porting.hpp"
#include "widgets/widgets.hpp"
#include "window/main_view.hpp"

namespace argand::ui {
namespace {

float row_width(std::initializer_list<const char*> names) {
  float width = 0;
  for (const char* name : names) width += button_width(name) + 1;
  return width;
}

/// Returns whether the user chose another.
bool colouring_picker(Colouring& colouring) {
  const Colouring before = colouring;
  ImGui::SetNextItemWidth(em(10.5F));
  if (!ImGui::BeginCombo("##colouring", std::string(info_of(colouring).title).c_str(),
                         ImGuiComboFlags_HeightLargest)) {
    landmark("colouring");
    tooltip("How values become colours.");
    return false;
  }
  for (const ColouringInfo& info : colourings) {
    const std::string title(info.title);
    if (ImGui::Selectable(title.c_str(), info.colouring == before)) colouring = info.colouring;
    landmark(title);
    tooltip(info.help);
  }
  ImGui::EndCombo();
  return colouring != before;
}

}  // namespace

void MainView::draw_items(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const Command& each = command(name); command_item(each)) files_.attempt(each.run);
  }
}

void MainView::draw_buttons(std::initializer_list<const char*> names, float gap) {
  for (const char* const& name : names) {
    if (&name != names.begin()) ImGui::SameLine(0, gap);
    if (const Command& each = command(name); command_button(each)) files_.attempt(each.run);
  }
}

void MainView::draw_file_menu() {
  if (!begin_menu("File")) return;
  draw_items({"New", "Open…"});
  if (files_.draw_recent_menu()) show_sketches();
  ImGui::Separator();
  draw_items({"Save", "Save as…"});
  ImGui::Separator();
  draw_items({"Export picture…", "Export values…", "Export a CMake project…"});
  ImGui::Separator();
  draw_items({"Where sketches run…"});
  ImGui::Separator();
  draw_items({"Close", "Quit"});
  ImGui::EndMenu();
}

void MainView::draw_view_menu() {
  if (!begin_menu("View")) return;
  if (begin_menu("Colouring")) {
    for (const ColouringInfo& info : colourings) {
      if (ImGui::MenuItem(std::string(info.title).c_str(), nullptr,
                          workspace_.choices.look.colouring == info.colouring))
        workspace_.prefer_colouring(info.colouring);
      tooltip(info.help);
    }
    ImGui::EndMenu();
  }
  draw_items({"Plane", "Sphere", "Surface", "Whole range", "Reset view", "Play or pause"});
  ImGui::Separator();
  draw_items({"CPU reference", "Truth", "Error map"});
  ImGui::Separator();
  draw_items({"Larger text", "Smaller text", "Normal text", "Light theme"});
  ImGui::Separator();
  draw_items({"Hide the editor", "Reset the layout"});
  ImGui::EndMenu();
}

void MainView::draw_comparisons_menu() {
  if (!begin_menu("Comparisons")) return;
  if (comparisons_.empty()) files_.attempt([&] { comparisons_ = find_examples().comparisons; });
  const auto open = [&](const std::function<void()>& action) {
    show_sketches();
    files_.attempt(action);
  };
  for (const Example& example : comparisons_) {
    if (menu_item(example.title)) open([&] { workspace_.open_example(example); });
    tooltip("Open it in four styles, and time them side by side.");
  }
  ImGui::Separator();
  if (begin_menu("Add one style")) {
    for (const Example& example : comparisons_) {
      if (!ImGui::BeginMenu(example.title.c_str())) continue;
      for (const auto& file : example.files) {
        if (menu_item(file.filename().string())) open([&] { workspace_.add_example(file); });
      }
      ImGui::EndMenu();
    }
    ImGui::EndMenu();
  }
  ImGui::EndMenu();
}

void MainView::draw_porting_menu() {
  if (!begin_menu("Porting")) return;
  const auto is_chosen = [&](const std::string& name, std::string_view help) {
    const bool chosen = menu_item(name);
    tooltip(help);
    if (chosen) show_sketches();
    return chosen;
  };
  if (is_chosen("Start a port…", "Draft a new sketch from your C, C++ or Fortran routine."))
    files_.ask_for_original(&Workspace::start_port);
  if (const auto original = workspace_.current().original.document;
      original && original->has_text() &&
      is_chosen("Start a port of " + original->name(), "Draft a new sketch from this original."))
    files_.attempt([&] { workspace_.start_port(original->path()); });
  if (is_chosen("Open an original…", "Make your routine the CPU reference of the current sketch."))
    files_.ask_for_original(&Workspace::open_original);
  ImGui::Separator();
  if (is_chosen("Table of equivalents", "Each operation in Fortran, C, C++ and CUDA."))
    workspace_.choices.show_equivalents = true;
  if (is_chosen("Layout inspector", "Each complex type's size and alignment, as measured."))
    workspace_.choices.show_layouts = true;
  ImGui::EndMenu();
}

void MainView::draw_menu_bar() {
  if (!ImGui::BeginMenuBar()) return;
  draw_file_menu();
  draw_view_menu();
  draw_comparisons_menu();
  draw_porting_menu();
  if (course_.draw_menu()) page_ = Page::none;
  if (begin_menu("Help")) {
    draw_items({"Keys and mouse", "Functions", "Gallery"});
    ImGui::EndMenu();
  }
  // The menus have these too, so a narrow window can do without them.
  const float gap = em(0.8F);
  const std::initializer_list<const char*> precisions{"float", "double"};
  const auto has_room_for = [&](std::initializer_list<const char*> names) {
    return ImGui::GetContentRegionAvail().x >= row_width(names) + row_width(precisions) + 3 * gap;
  };
  const auto draw_if_room = [&](std::initializer_list<const char*> names) {
    if (!has_room_for(names)) return;
    ImGui::SameLine(0, gap);
    draw_buttons(names, em(0.3F));
  };
  if (classroom_.place() != Place::lesson || page_ != Page::none) {
    draw_if_room({"Gallery", "Functions"});
  } else if (shows_map()) {
    draw_if_room({"Whole range", "Reset view"});
  }
  if (shows_sketches()) {
    const std::initializer_list<const char*> plots{"CPU reference", "Truth", "Error map"};
    const bool has_plots = shows_map() && has_room_for(plots);
    const float width = row_width(precisions) + (has_plots ? row_width(plots) + gap : 0);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - width);
    if (has_plots) {
      draw_buttons(plots);
      ImGui::SameLine(0, gap);
    }
    draw_buttons(precisions);
  }
  ImGui::EndMenuBar();
}

void MainView::draw_picture_bar() {
  const float gap = em(0.6F);
  if (Colouring colouring = workspace_.choices.look.colouring; colouring_picker(colouring))
    workspace_.prefer_colouring(colouring);
  const std::initializer_list<const char*> modes{"Plane", "Sphere", "Surface"};
  same_line_if_room(row_width(modes), gap);
  draw_buttons(modes);
  for (const char* name : {"Whole range", "Reset view"}) {
    ImGui::SameLine(0, gap);
    if (ImGui::GetContentRegionAvail().x >= button_width(name) + accuracy_badge_width() + gap)
      draw_buttons({name});
  }
  draw_accuracy_badge(workspace_);
}

void MainView::draw_detail_tabs() {
  Choices& choices = workspace_.choices;
  draw_buttons({"Errors", "Compare", "Probe", "Machine code", "Port", "Contour"});
  if (!choices.show_detail) return;
  if (choices.detail == Detail::port) draw_port_choices(workspace_);
  same_line_at_right(button_width("Hide"));
  if (button("Hide", "Give this room to the plots.")) choices.show_detail = false;
}

}  // namespace argand::ui
