#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/storage/background_file.hpp"
#include "state/workspace.hpp"
#include "tools/course/check.hpp"
#include "tools/course/progress.hpp"

namespace argand {

enum class Place : std::uint8_t { playground, contents, lesson };

struct CheckRequest {
  std::shared_ptr<const Lesson> lesson;
  std::string file;
  std::string text;
  int attempt = 0;

  bool operator==(const CheckRequest& other) const { return attempt == other.attempt; }
};

/// How far a check has come.
struct Checking {
  int attempt = 0;
  std::size_t done = 0;
  std::size_t count = 0;
  std::optional<CheckReport> report;
};

/// The window's state in the course. A lesson's sketches take the place of the playground's, which
/// come back afterwards.
class Classroom {
 public:
  Classroom(Workspace& workspace, const Wake& wake);

  /// Goes to where the last window was, or offers the choice if there has been none.
  void resume();
  bool offers_choice() const { return offers_choice_; }

  /// Saves the answer, and takes in a finished check. Call on every frame.
  void update();
  bool busy() const { return checks_.busy() || progress_.busy(); }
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

  const Course& course() const { return course_; }
  Progress& progress() { return progress_; }
  /// The first that isn't passed, from the one last opened on. Null if all are.
  const Lesson* suggested_lesson();
  /// Links the folder into the user's packs, where the command line finds it too. Throws Error.
  void add_pack(const std::filesystem::path& folder);
  /// Writes ID.cu for each lesson that has been worked on. Throws Error.
  void save_answers(const std::filesystem::path& folder);
  /// Of files that were damaged or set aside, until the user dismisses it.
  std::string news;

  // The rest is for an open lesson.
  const Lesson& lesson() const { return *lesson_; }
  /// The lesson so many places on, or null.
  const Lesson* neighbour(int step) const;
  Tab& answer() const { return *workspace_.find_tab(answer_id_); }
  const LessonProgress& done() const { return done_; }
  void show_hint();
  void reset();
  void undo_reset();
  /// Opens the lesson's tool, or a sketch from its folder. Throws Error.
  void show_tool();
  void open_companion(const std::filesystem::path& file);

  void check();
  void stop_check();
  bool is_checking() const { return is_checking_; }
  /// From 0 to 1.
  float share_checked() const;
  /// Of the last check that finished, or null.
  const CheckReport* report() const { return report_ ? &*report_ : nullptr; }
  /// Why the last check couldn't be made, or empty.
  const std::string& check_problem() const { return check_problem_; }
  bool has_changed_since_check() const { return answer().editor.text() != checked_text_; }
  /// Runs the answer as the failed check did, and marks the value on the plot.
  void show_counterexample();

 private:
  void go_to(Place place);
  void load();
  void take_report(const CheckReport& report);
  void hide_counterexample();

  Workspace& workspace_;
  Progress progress_;
  Course course_;
  Place place_ = Place::playground;
  bool offers_choice_ = false;
  std::string last_lesson_;

  std::shared_ptr<const Lesson> lesson_;
  int answer_id_ = 0;
  LessonProgress done_;
  int attempts_ = 0;
  bool is_checking_ = false;
  std::string checked_text_;
  std::optional<CheckReport> report_;
  std::string check_problem_;
  std::optional<Arguments> own_arguments_;  ///< The learner's, while a counterexample's are in use.
  Task<CheckRequest, Checking> checks_;
  BackgroundFile bookmark_;  ///< Where the window was left.
};

}  // namespace argand
