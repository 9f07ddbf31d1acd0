#include "state/studies.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace argand {

SharedBuild Studies::truth_of(const Tab& tab) const {
  if (!tab.live.build()) return nullptr;
  std::vector<SharedBuild> builds;
  builds.reserve(tabs_.size());
  for (const auto& each : tabs_) builds.push_back(each->live.build());
  return truth_source(tab.live.build(), builds);
}

const Tab* Studies::truth_tab(const Tab& tab) const {
  const SharedBuild truth = truth_of(tab);
  const auto found =
      std::ranges::find_if(tabs_, [&](const auto& each) { return each->live.build() == truth; });
  return truth && !tab.live.pictures(Role::truth).problem() ? found->get() : nullptr;
}

Subject Studies::subject_of(const Tab& tab) const {
  return {tab.live.build(), truth_of(tab), tab.arguments};
}

std::string Studies::judge_name(const Tab& tab) const {
  const Tab* source = truth_tab(tab);
  if (source == nullptr) return tab.live.build() ? "host (no truth)" : "truth";
  return source == &tab ? "truth" : "truth of " + source->name();
}

std::string Studies::against_name(const ErrorChoice& choice) const {
  if (const Tab* other = tabs_.find(choice.other_tab)) return other->name();
  return choice.against == Role::host ? "CPU reference" : judge_name(tabs_.current());
}

const ErrorTask& Studies::chosen_errors() const {
  return choices_.error == ErrorChoice{} ? tabs_.current().live.errors() : tasks_.errors;
}

bool Studies::waits_for_original() const {
  const ErrorChoice& choice = choices_.error;
  return (choice.of == Role::host || choice.against == Role::host) &&
         tabs_.current().live.original_problem();
}

bool Studies::compares_with_itself() const {
  const Tab& tab = tabs_.current();
  const ErrorChoice& choice = choices_.error;
  const SharedBuild& build = tab.live.build();
  if (!build || choice.other_tab != 0 || truth_tab(tab) != nullptr) return false;
  return choice.of == Role::host || (!tab.original.document && !build->is_generic() &&
                                     build->device().backend == Backend::cpu);
}

ErrorChoice Studies::judged_choice() const {
  return choices_.error.of == Role::value ? choices_.error : ErrorChoice{};
}

std::shared_ptr<const LiveErrors> Studies::judged_errors() const {
  return judged_choice() == ErrorChoice{} ? tabs_.current().live.errors().result()
                                          : chosen_errors().result();
}

Accuracy Studies::accuracy() const {
  const LiveSketch& live = tabs_.current().live;
  if (live.problem() || !live.build()) return {};
  if (compares_with_itself() || waits_for_original()) return {.words = "Not checked"};
  const auto map = judged_errors();
  if (!map || live.is_stale(Role::value) || (map->against_truth && live.is_stale(Role::truth)))
    return {.words = "Checking…"};
  return accuracy_of(map->summary, live.build()->precision(), map->against_truth);
}

void Studies::start_hunt() {
  if (tasks_.hunt.problem()) tasks_.hunt.clear();  // Or the same hunt would not be tried again.
  if (tabs_.current().live.build())
    tasks_.hunt.want({subject_of(tabs_.current()), choices_.grid.view, choices_.measure});
}

void Studies::update(int device_changes) {
  tasks_.device.want(device_changes);
  forget_other_tabs_studies();
  update_errors();
  update_details();
}

/// A task keeps its result until the next comes, and this tab may have none to give.
void Studies::forget_other_tabs_studies() {
  if (std::exchange(studied_id_, tabs_.current().id()) == tabs_.current().id()) return;
  tasks_.probe.clear();
  tasks_.errors.clear();
  if (tasks_.hunt.problem()) tasks_.hunt.clear();
}

void Studies::update_errors() {
  ErrorChoice& choice = choices_.error;
  const Tab* other = tabs_.find(choice.other_tab);
  if (other == nullptr || other == &tabs_.current()) choice.other_tab = 0;
  if (choice.of == choice.against || choice.other_tab != 0) choice.against = Role::truth;
  if (std::exchange(studied_errors_, choice) != choice) tasks_.errors.clear();
  if (choice == ErrorChoice{}) return;
  const LiveSketch& live = tabs_.current().live;
  ErrorRequest request = live.error_request(choice.of, choices_.measure);
  if (choice.other_tab != 0 || choice.against == Role::host) {
    const PictureTask& reference =
        choice.other_tab != 0 ? other->live.pictures(Role::value) : live.pictures(Role::host);
    request = {live.pictures(choice.of).result(), reference.result(), choices_.measure};
  }
  tasks_.errors.follow(request);
}

void Studies::update_details() {
  RaceRequest race;
  for (const auto& tab : tabs_) {
    if (choices_.shows(Detail::compare) || choices_.shows(Detail::machine_code))
      tab->live.inspect();
    // One that hangs or crashes would take the others' times with it.
    const PictureTask& pictures = tab->live.pictures(Role::value);
    const SharedPicture picture = pictures.result();
    if (picture && picture->is_from(tab->live.build()) && !tab->live.build()->is_preview() &&
        !pictures.problem() &&
        (race.entrants.empty() ||
         &race.entrants.front().build->device() == &tab->live.build()->device()))
      race.entrants.push_back({tab->live.build(), tab->arguments});
  }
  if (choices_.shows(Detail::compare) && !race.entrants.empty()) {
    race.grid = race_grid(choices_.grid.view, race.entrants.front().build->device().backend);
    tasks_.race.want(race);
  } else {
    tasks_.race.pause();
  }
  if (choices_.shows(Detail::probe) && choices_.probe && tabs_.current().live.build())
    tasks_.probe.want({subject_of(tabs_.current()), *choices_.probe});
}

}  // namespace argand
