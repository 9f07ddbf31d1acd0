#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "panels/code_panel.hpp"
#include "panels/contour_tool.hpp"
#include "panels/course/course_view.hpp"
#include "panels/divider.hpp"
#include "panels/export_dialog.hpp"
#include "panels/file_actions.hpp"
#include "panels/kernel_panel.hpp"
#include "panels/library/function_browser.hpp"
#include "panels/library/gallery_browser.hpp"
#include "panels/plots_panel.hpp"
#include "state/settings.hpp"
#include "state/workspace.hpp"
#include "widgets/commands.hpp"

namespace argand::ui {

/// Lays the window out: the menus, the sketch on the left, its picture and details on the right,
/// and the timing strip. The commands, the bars and a lesson's layout each have a file.
class MainView {
 public:
  MainView(Workspace& workspace, Classroom& classroom, Settings& settings,
           const RuntimeOptions& options, const Wake& wake);

  void draw();

  void open_file(const std::string& file) {
    show_sketches();
    files_.attempt([&] { files_.open(file); });
  }
  void ask_to_quit() { files_.ask_to_quit(); }
  bool is_finished() const { return files_.is_finished(); }
  bool busy() const {
    return gallery_.busy() || functions_.busy() || contour_.busy() || exports_.busy();
  }
  int results_drawn() const { return plots_.results_drawn(); }

 private:
  /// What is being browsed in place of the picture.
  enum class Page : std::uint8_t { none, gallery, functions };

  void add_file_commands();
  void add_picture_commands();
  void add_panel_commands();
  void add_window_commands();
  void take_shortcuts();
  void show_sketches();
  void toggle_page(Page page);
  bool shows_sketches() const;
  bool shows_map() const;

  const Command& command(std::string_view name) const;
  void draw_items(std::initializer_list<const char*> names);
  void draw_buttons(std::initializer_list<const char*> names, float gap = 1);
  void draw_file_menu();
  void draw_view_menu();
  void draw_comparisons_menu();
  void draw_porting_menu();
  void draw_menu_bar();
  void draw_picture_bar();
  void draw_detail_tabs();

  void draw_sketch_tabs();
  void draw_sketch_pane();
  void draw_sketch_column();
  void draw_welcome();
  Divider detail_divider(float room);
  void draw_plots(ImVec2 size);
  void draw_results_column();
  void draw_detail();
  void draw_page();
  void draw_playground(ImVec2 room);

  void draw_lesson(ImVec2 room);
  void draw_lesson_work();
  void draw_editor_beside_plots(ImVec2 size);
  void draw_kernel_tables();

  Workspace& workspace_;
  Classroom& classroom_;
  Settings& settings_;
  FileActions files_;
  CourseView course_;
  PlotsPanel plots_;
  KernelPanel kernels_;
  CodePanel code_;
  GalleryBrowser gallery_;
  FunctionBrowser functions_;
  ContourTool contour_;
  ExportDialog exports_;
  std::vector<Command> commands_;
  std::vector<Example> comparisons_;  ///< Read when their menu is first opened.
  Page page_ = Page::none;
  bool shows_editor_ = true;
  bool shows_help_ = false;
  int shown_tab_ = 0;
};

}  // namespace argand::ui
