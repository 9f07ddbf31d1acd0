#pragma once

#include "panels/course/lesson_text.hpp"

namespace argand::ui {

/// The open lesson's column: its text, what the last check found, and the buttons.
class LessonView {
 public:
  LessonView(Classroom& classroom, CourseActions& actions, Notices& notices)
      : syllabus_(classroom.syllabus),
        exercise_(classroom.exercise),
        marking_(classroom.marking),
        actions_(actions),
        text_(classroom, actions, notices) {}

  void draw();

 private:
  void draw_heading();
  void draw_verdict();
  void draw_failure(const CheckResult& failure);
  void draw_actions();

  const Syllabus& syllabus_;
  Exercise& exercise_;
  Marking& marking_;
  CourseActions& actions_;
  LessonText text_;
  int shown_answer_ = 0;
  bool had_passed_ = false;  ///< The last check, on the last frame.
  bool is_verdict_folded_ = false;
  float verdict_height_ = 0;
};

}  // namespace argand::ui
