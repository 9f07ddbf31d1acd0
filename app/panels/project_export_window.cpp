#include "base/format.hpp"
#include "panels/porting.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

void draw_export_report(const ExportReport& report) {
  wrapped(formatted("Wrote {} files to {}", report.files.size(), report.folder.string()),
          colour::good);
  wrapped(formatted("Its test compares the kernel with {}.", report.reference));
  for (const std::string& note : report.notes) wrapped(note, colour::warning);
  wrapped("Build it there with CMake, or with nvcc alone:", colour::dim);
  {
    const CodeFont font;
    wrapped(report.build_command);
  }
  if (button("Copy the command")) ImGui::SetClipboardText(report.build_command.c_str());
  ImGui::SameLine();
}

}  // namespace

void draw_project_export_window(const Porting& porting, Choices& choices) {
  bool& is_shown = choices.show_export;
  if (!begin_tool_window("Export", is_shown, em(36))) return;
  const auto& task = porting.tasks().exports;
  const bool is_busy = task.busy();
  if (is_busy) {
    text("Writing the project…", colour::dim);
  } else if (const auto problem = task.problem()) {
    wrapped(problem->message, colour::error);
  } else if (const auto report = task.result()) {
    draw_export_report(*report);
  }
  if (button(is_busy ? "Stop" : "Done")) is_shown = false;
  ImGui::End();
}

}  // namespace argand::ui
