// The ways into the course: its menu and the list of lessons.

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "panels/course/course_view.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {

void CourseView::leave(std::function<void()> then) {
  if (classroom_.place() == Place::lesson) {
    files_.ask_to_leave(std::move(then));
  } else {
    files_.attempt(then);
  }
}

void CourseView::open(const std::string& id) {
  leave([this, id] { classroom_.open(id); });
}

void CourseView::ask_for_pack() {
  files_.ask_for_folder(FileDialog::Purpose::folder, ".", [this](const auto& folder) {
    classroom_.add_pack(folder);
    leave([this] { classroom_.show_contents(); });
  });
}

void CourseView::ask_to_save_answers() {
  files_.ask_for_folder(FileDialog::Purpose::new_folder, "answers", [this](const auto& folder) {
    classroom_.save_answers(folder);
    if (classroom_.place() == Place::playground) classroom_.show_contents();
  });
}

bool CourseView::draw_menu() {
  if (!begin_menu("Course")) return false;
  bool has_chosen = false;
  const auto item = [&](const char* name, std::string_view help) {
    const bool is_chosen = menu_item(name);
    tooltip(help);
    has_chosen = has_chosen || is_chosen;
    return is_chosen;
  };
  if (item("All lessons", "From C, C++ or Fortran to the GPU. It needs no CUDA and no GPU."))
    leave([this] { classroom_.show_contents(); });
  if (classroom_.place() != Place::playground &&
      item("Go to the playground", "Your own sketches, as you left them."))
    leave([this] { classroom_.show_playground(); });
  ImGui::Separator();
  if (item("Add a pack of lessons…", "A folder of lessons from your instructor.")) ask_for_pack();
  if (item("Save my answers to hand in…", "In a new folder, a file for each lesson."))
    ask_to_save_answers();
  ImGui::EndMenu();
  return has_chosen;
}

void CourseView::draw_news() {
  if (const std::string failure = classroom_.progress().failure(); !failure.empty()) {
    wrapped("Your work is not being saved: " + failure, colour::error);
    if (button("Try again")) classroom_.save_now();
  }
  if (classroom_.news.empty()) return;
  wrapped(classroom_.news, colour::warning);
  if (button("Dismiss")) classroom_.news.clear();
}

void CourseView::draw_contents_row(const Lesson& lesson, bool is_suggested) {
  const LessonProgress done = classroom_.progress().of(lesson.id);
  ImGui::TableNextColumn();
  const std::string number = std::to_string(&lesson - classroom_.course().lessons.data() + 1);
  if (ImGui::Selectable(number.c_str(), is_suggested, ImGuiSelectableFlags_SpanAllColumns))
    chosen_ = lesson.id;
  landmark("lesson " + lesson.id);
  ImGui::TableNextColumn();
  text(lesson.title);
  ImGui::TableNextColumn();
  const std::string summary = fitted(lesson.summary, ImGui::GetContentRegionAvail().x);
  text(summary, colour::dim);
  if (summary != lesson.summary) tooltip(lesson.summary);
  ImGui::TableNextColumn();
  if (done.has_passed()) {
    text("✓ Passed", colour::good);
  } else if (done.code || done.hints_shown > 0) {
    text("Started", colour::warning);
  } else if (lesson.minutes > 0) {
    text(formatted("{} min", lesson.minutes), colour::dim);
  }
}

void CourseView::draw_contents() {
  const Course& course = classroom_.course();
  const float room = ImGui::GetContentRegionAvail().x;
  const float width = std::min(room, em(76));
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor((room - width) / 2));
  ImGui::BeginChild("contents", {width, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
  const auto passed = std::ranges::count_if(course.lessons, [&](const Lesson& lesson) {
    return classroom_.progress().of(lesson.id).has_passed();
  });
  markdown_.draw(formatted(
      "# The course\n\n{} of {} lessons passed. Each builds on those before it, but you may open "
      "any. Your work is saved as you type.",
      passed, course.lessons.size()));
  const Lesson* suggested = classroom_.suggested_lesson();
  if (suggested != nullptr) {
    const bool is_new = passed == 0 && !classroom_.progress().of(suggested->id).code;
    if (primary_button(is_new ? "Begin" : "Continue", suggested->title)) chosen_ = suggested->id;
    ImGui::SameLine();
  }
  if (button("Playground", "Your own sketches, as you left them.")) classroom_.show_playground();
  ImGui::SameLine();
  if (button("Add a pack…", "A folder of lessons from your instructor.")) ask_for_pack();
  ImGui::SameLine();
  if (button("Hand in…", "Save your answers in a new folder, a file for each lesson."))
    ask_to_save_answers();
  draw_news();
  ImGui::Spacing();
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em(0.6F), em(0.4F)});
  if (ImGui::BeginTable(
          "lessons", 4,
          ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX | ImGuiTableFlags_SizingFixedFit)) {
    for (int i = 0; i < 4; ++i)
      ImGui::TableSetupColumn(nullptr, i == 2 ? ImGuiTableColumnFlags_WidthStretch : 0);
    for (const Lesson& lesson : course.lessons) draw_contents_row(lesson, &lesson == suggested);
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  for (const std::string& problem : course.problems) wrapped(problem, colour::warning);
  ImGui::EndChild();
  if (!chosen_.empty()) open(std::exchange(chosen_, {}));
}

}  // namespace argand::ui
