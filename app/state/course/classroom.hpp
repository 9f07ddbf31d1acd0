#pragma once

#include <cstdint>
#include <string>

#include "base/storage/background_file.hpp"
#include "state/course/marking.hpp"
#include "state/course/syllabus.hpp"

namespace argand {

enum class Place : std::uint8_t { playground, contents, lesson };

/// Where the window is in the course, and the moves from one place to another.
class Classroom {
 public:
  Classroom(Workspace& workspace, const Wake& wake);

  /// Goes to where the last window was, or offers the choice if there has been none.
  void resume();
  bool offers_choice() const { return offers_choice_; }

  /// Saves the answer, and takes in a finished check. Call on every frame.
  void update();
  bool busy() const { return marking.busy() || syllabus.progress.busy(); }
  /// Waits for the disk. If saving fails, the answer counts as a sketch with unsaved changes.
  void save_now();

  Place place() const { return place_; }
  // These close a lesson's other sketches without asking.
  void show_playground();
  void show_contents();
  /// Throws Error if there is no such lesson.
  void open(const std::string& id);
  /// For quitting: the next window starts in the lesson again.
  void put_lesson_away();

  Syllabus syllabus;
  Exercise exercise;
  Marking marking;

 private:
  void go_to(Place place);

  Workspace& workspace_;
  Place place_ = Place::playground;
  bool offers_choice_ = false;
  BackgroundFile bookmark_;  ///< Where the window was left.
};

}  // namespace argand
