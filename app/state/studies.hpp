#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "live/live_studies.hpp"
#include "state/accuracy.hpp"
#include "state/choices.hpp"
#include "state/tabs.hpp"

namespace argand {

constexpr std::string_view no_truth_advice =
    "This sketch has no truth. Open one that computes the same with `complex` beside it, and that "
    "supplies it.";

inline const char* subject_name(Role of) { return of == Role::value ? "result" : "CPU reference"; }

/// Decides what each sketch is measured against, and asks for the error map, the probe, the hunt
/// and the race.
class Studies {
 public:
  Studies(const Tabs& tabs, Choices& choices, Runtime& runtime, const Wake& wake)
      : tabs_(tabs), choices_(choices), tasks_(runtime, wake) {}

  const LiveStudies& tasks() const { return tasks_; }
  void update(int device_changes);
  void start_hunt();
  void forget_hunt() { tasks_.hunt.clear(); }

  SharedBuild truth_of(const Tab& tab) const;
  /// The tab that supplies this one's truth, or null.
  const Tab* truth_tab(const Tab& tab) const;
  Subject subject_of(const Tab& tab) const;
  std::string judge_name(const Tab& tab) const;
  std::string against_name(const ErrorChoice& choice) const;

  /// The error map that `Choices::error` asks for.
  const ErrorTask& chosen_errors() const;
  /// Whether one side of it is an original that doesn't work.
  bool waits_for_original() const;
  /// Whether both sides of it are one build, so that its zeros mean nothing.
  bool compares_with_itself() const;

  /// The accuracy is about the result, even while the error map is about the CPU reference.
  ErrorChoice judged_choice() const;
  std::shared_ptr<const LiveErrors> judged_errors() const;
  /// Of the current sketch's picture. It has no words while the sketch has a fault.
  Accuracy accuracy() const;

 private:
  void forget_other_tabs_studies();
  void update_errors();
  void update_details();

  const Tabs& tabs_;
  Choices& choices_;
  int studied_id_ = 0;  ///< The tab that the probe and the chosen error map are of.
  ErrorChoice studied_errors_;
  LiveStudies tasks_;
};

}  // namespace argand
