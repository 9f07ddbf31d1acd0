#pragma once

#include <functional>
#include <string>

#include "panels/file_actions.hpp"
#include "state/classroom.hpp"
#include "widgets/markdown_view.hpp"

namespace argand::ui {

/// The course's share of the window. The contents, the lesson and the verdict each have a file.
class CourseView {
 public:
  CourseView(Classroom& classroom, FileActions& files) : classroom_(classroom), files_(files) {}

  /// Returns whether an item was chosen.
  bool draw_menu();
  void draw_contents();
  /// The prose, with the verdict and the Check button under it.
  void draw_lesson();

 private:
  enum class Section { none, top, hint, explanation };

  /// Once nothing unsaved would be lost by leaving the lesson.
  void leave(std::function<void()> then);
  void open(const std::string& id);
  void ask_for_pack();
  void ask_to_save_answers();
  void draw_news();
  void draw_contents_row(const Lesson& lesson, bool is_suggested);

  void draw_heading();
  void draw_prose();
  void draw_markdown(const std::string& source);
  void draw_section_title(const std::string& title, Section section, ImU32 tint);
  void draw_recording();
  void draw_verdict();
  void draw_failure(const CheckResult& failure);
  void draw_actions();

  Classroom& classroom_;
  FileActions& files_;
  MarkdownView markdown_;
  std::string chosen_;  ///< In the list, to be opened once that has been drawn.
  int shown_answer_ = 0;
  bool had_passed_ = false;  ///< The last check, on the last frame.
  Section scroll_to_ = Section::none;
  bool is_verdict_folded_ = false;
  float verdict_height_ = 0;
};

}  // namespace argand::ui
