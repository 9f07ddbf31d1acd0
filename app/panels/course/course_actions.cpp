#include "panels/course/course_actions.hpp"

#include <utility>

#include "widgets/widgets.hpp"

namespace argand::ui {

void CourseActions::leave(std::function<void()> then) {
  if (classroom_.place() == Place::lesson) {
    files_.ask_to_leave(std::move(then));
  } else {
    notices_.attempt(then);
  }
}

void CourseActions::open(const std::string& id) {
  leave([this, id] { classroom_.open(id); });
}

void CourseActions::show_contents() {
  leave([this] { classroom_.show_contents(); });
}

void CourseActions::ask_for_pack() {
  files_.ask_for_folder(FileDialog::Purpose::folder, ".", [this](const auto& folder) {
    classroom_.syllabus.add_pack(folder);
    show_contents();
  });
}

void CourseActions::ask_to_save_answers() {
  files_.ask_for_folder(FileDialog::Purpose::new_folder, "answers", [this](const auto& folder) {
    classroom_.syllabus.save_answers(folder);
    if (classroom_.place() == Place::playground) classroom_.show_contents();
  });
}

bool CourseActions::draw_menu() {
  if (!begin_menu("Course")) return false;
  bool has_chosen = false;
  const auto item = [&](const char* name, std::string_view help) {
    const bool is_chosen = menu_item(name, help);
    has_chosen = has_chosen || is_chosen;
    return is_chosen;
  };
  if (item("All lessons", "From C, C++ or Fortran to the GPU. It needs no CUDA and no GPU."))
    show_contents();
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

void CourseActions::draw_news() {
  if (const std::string failure = classroom_.syllabus.progress.failure(); !failure.empty()) {
    wrapped("Your work is not being saved: " + failure, colour::error);
    if (button("Try again")) classroom_.save_now();
  }
  if (classroom_.syllabus.news.empty()) return;
  wrapped(classroom_.syllabus.news, colour::warning);
  if (button("Dismiss")) classroom_.syllabus.news.clear();
}

}  // namespace argand::ui
