#pragma once

#include <string>

#include "state/workspace.hpp"

/// What the two sides of an error are called, wherever one is shown.
namespace argand::ui {

constexpr std::string_view no_truth_advice =
    "This sketch has no truth. Open one that computes the same with `complex` beside it, and that "
    "supplies it.";

inline const char* subject_name(Role of) { return of == Role::value ? "result" : "CPU reference"; }

inline std::string judge_name(const Workspace& workspace, const Tab& tab) {
  const Tab* source = workspace.truth_tab(tab);
  if (source == nullptr) return tab.live.build() ? "host (no truth)" : "truth";
  return source == &tab ? "truth" : "truth of " + source->name();
}

inline std::string against_name(const Workspace& workspace, const ErrorChoice& choice) {
  if (const Tab* other = workspace.find_tab(choice.other_tab)) return other->name();
  return choice.against == Role::host ? "CPU reference"
                                      : judge_name(workspace, workspace.current());
}

/// Whether one side of the chosen error is an original that doesn't work.
inline bool waits_for_original(const Workspace& workspace) {
  const ErrorChoice& choice = workspace.choices.error;
  return (choice.of == Role::host || choice.against == Role::host) &&
         workspace.current().live.original_problem();
}

/// Whether both sides of the chosen error are one build, so that its zeros mean nothing.
inline bool compares_with_itself(const Workspace& workspace) {
  const Tab& tab = workspace.current();
  const ErrorChoice& choice = workspace.choices.error;
  const SharedBuild& build = tab.live.build();
  if (!build || choice.other_tab != 0 || workspace.truth_tab(tab) != nullptr) return false;
  return choice.of == Role::host || (!tab.original.document && !build->is_generic() &&
                                     build->device().backend == Backend::cpu);
}

}  // namespace argand::ui
