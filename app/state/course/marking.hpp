#pragma once

#include <memory>
#include <optional>
#include <string>

#include "state/course/exercise.hpp"

namespace argand {

/// Checks the exercise's answer in the background, and shows where it is wrong.
class Marking {
 public:
  Marking(Workspace& workspace, Exercise& exercise, const Wake& wake);

  /// Takes in a finished check. Call on every frame while a lesson is open.
  void update();
  bool busy() const { return is_checking_ || checks_.busy(); }
  /// Stops, and forgets the last check.
  void forget();

  void check();
  void stop();
  bool is_checking() const { return is_checking_; }
  /// From 0 to 1.
  float share_checked() const;
  /// Of the last check that finished, or null.
  const CheckReport* report() const { return report_ ? &*report_ : nullptr; }
  /// Why the last check couldn't be made, or empty.
  const std::string& problem() const { return problem_; }
  bool has_changed_since_check() const { return exercise_.answer().editor.text() != checked_text_; }
  /// Runs the answer as the failed check did, and marks the value on the plot.
  void show_counterexample();

 private:
  struct Request {
    std::shared_ptr<const Lesson> lesson;
    std::string file;
    std::string text;
    int attempt = 0;

    bool operator==(const Request& other) const { return attempt == other.attempt; }
  };

  /// How far a check has come.
  struct Checking {
    int attempt = 0;
    std::size_t done = 0;
    std::size_t count = 0;
    std::optional<CheckReport> report;
  };

  void hide_counterexample();

  Workspace& workspace_;
  Exercise& exercise_;
  int attempts_ = 0;
  bool is_checking_ = false;
  std::string checked_text_;
  std::optional<CheckReport> report_;
  std::string problem_;
  std::optional<Arguments> own_arguments_;  ///< The learner's, while a counterexample's are in use.
  Task<Request, Checking> checks_;
};

}  // namespace argand
