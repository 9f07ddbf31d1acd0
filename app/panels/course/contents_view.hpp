#pragma once

#include "panels/course/course_actions.hpp"
#include "widgets/markdown_view.hpp"

namespace argand::ui {

/// The list of lessons.
class ContentsView {
 public:
  void draw(Classroom& classroom, CourseActions& actions);

 private:
  MarkdownView markdown_;
};

}  // namespace argand::ui
