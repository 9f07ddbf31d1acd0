// What the workspace asks of the background work, on each frame.

#include <algorithm>
#include <utility>

#include "state/workspace.hpp"

namespace argand {

SharedBuild Workspace::truth_of(const Tab& tab) const {
  if (!tab.live.build()) return nullptr;
  std::vector<SharedBuild> builds;
  builds.reserve(tabs_.size());
  for (const auto& each : tabs_) builds.push_back(each->live.build());
  return truth_source(tab.live.build(), builds);
}

const Tab* Workspace::truth_tab(const Tab& tab) const {
  const SharedBuild truth = truth_of(tab);
  const auto found =
      std::ranges::find_if(tabs_, [&](const auto& each) { return each->live.build() == truth; });
  return truth && !tab.live.pictures(Role::truth).problem() ? found->get() : nullptr;
}

Subject Workspace::subject_of(const Tab& tab) const {
  return {tab.live.build(), truth_of(tab), tab.arguments};
}

Precision Workspace::shown_precision() const {
  const SharedBuild& build = current().live.build();
  return build ? build->precision() : choices.precision;
}

const ErrorTask& Workspace::chosen_errors() const {
  return choices.error == ErrorChoice{} ? current().live.errors() : studies_.errors;
}

void Workspace::update() {
  std::erase_if(closing_, [](const auto& tab) { return !tab->live.busy(); });
  update_device();
  update_originals();
  for (const auto& tab : tabs_) {
    const bool has_new_view = tab->update(choices.precision);
    if (has_new_view && tab.get() == &current()) {
      (choices.grid.view.axes == Axes::linear ? choices.grid.view : plane_view_) =
          *tab->stated_view();
    }
  }
  for (const auto& tab : tabs_)
    tab->live.show(choices.grid, tab->arguments, truth_of(*tab), choices.measure);
  for (const auto& tab : tabs_) tab->live.run_kernels({tab->arguments, tab->blocks});
  sphere_.follow(choices.look.mode == ViewMode::sphere ? &current().live : nullptr,
                 current().arguments, choices.grid);
  follow_stated_colouring();
  forget_other_tabs_studies();
  update_errors();
  update_details();
  update_porting();
}

void Workspace::update_device() {
  const int changes = runtime_.device_changes();
  studies_.device.want(changes);
  if (std::exchange(known_device_changes_, changes) != changes) porting_.layouts.clear();
}

/// A task keeps its result until the next comes, and this tab may have none to give.
void Workspace::forget_other_tabs_studies() {
  if (std::exchange(studied_id_, current().id()) == current().id()) return;
  studies_.probe.clear();
  studies_.errors.clear();
  if (studies_.hunt.problem()) studies_.hunt.clear();
}

void Workspace::update_errors() {
  ErrorChoice& choice = choices.error;
  const Tab* other = find_tab(choice.other_tab);
  if (other == nullptr || other == &current()) choice.other_tab = 0;
  if (choice.of == choice.against || choice.other_tab != 0) choice.against = Role::truth;
  if (std::exchange(studied_errors_, choice) != choice) studies_.errors.clear();
  if (choice == ErrorChoice{}) return;
  const LiveSketch& live = current().live;
  ErrorRequest request = live.error_request(choice.of, choices.measure);
  if (choice.other_tab != 0 || choice.against == Role::host) {
    const PictureTask& reference =
        choice.other_tab != 0 ? other->live.pictures(Role::value) : live.pictures(Role::host);
    request = {live.pictures(choice.of).result(), reference.result(), choices.measure};
  }
  studies_.errors.follow(request);
}

void Workspace::update_details() {
  RaceRequest race;
  for (const auto& tab : tabs_) {
    if (shows(Detail::compare) || shows(Detail::machine_code)) tab->live.inspect();
    // One that hangs or crashes would take the others' times with it.
    const PictureTask& pictures = tab->live.pictures(Role::value);
    const SharedPicture picture = pictures.result();
    if (picture && picture->is_from(tab->live.build()) && !tab->live.build()->is_preview() &&
        !pictures.problem() &&
        (race.entrants.empty() ||
         &race.entrants.front().build->device() == &tab->live.build()->device()))
      race.entrants.push_back({tab->live.build(), tab->arguments});
  }
  if (shows(Detail::compare) && !race.entrants.empty()) {
    race.grid = race_grid(choices.grid.view, race.entrants.front().build->device().backend);
    studies_.race.want(race);
  } else {
    studies_.race.pause();
  }
  if (shows(Detail::probe) && choices.probe && current().live.build())
    studies_.probe.want({subject_of(current()), *choices.probe});
}

bool Workspace::busy() const {
  return device_.status().phase == LiveDevice::Phase::connecting ||
         runtime_.device_changes() != known_device_changes_ || studies_.busy() || porting_.busy() ||
         sphere_.busy() ||
         std::ranges::any_of(tabs_, [](const auto& tab) { return tab->live.busy(); });
}

}  // namespace argand
