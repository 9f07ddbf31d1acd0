#include "state/workspace.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/source_text.hpp"
#include "state/open_picture.hpp"

namespace argand {

namespace fs = std::filesystem;

namespace {

bool is_for_colour_blindness(Colouring colouring) {
  return colouring == Colouring::blue_yellow || colouring == Colouring::red_cyan;
}

}  // namespace

Workspace::Workspace(const RuntimeOptions& options, Wake wake)
    : runtime_(options),
      wake_(std::move(wake)),
      device_(runtime_, wake_),
      studies_(runtime_, wake_),
      porting_(runtime_, wake_),
      sphere_(wake_, options.timeout_seconds) {}

Workspace::~Workspace() {
  // All are told to stop before any is waited for, since they share the GPU's worker.
  for (const auto& tab : tabs_) tab->live.shut_down();
  for (const auto& tab : aside_.tabs) tab->live.shut_down();
  porting_.stages.pause();
  porting_.layouts.pause();
  porting_.exports.pause();
  device_.shut_down();
}

Tab* Workspace::find_tab(int id) const {
  const auto found = std::ranges::find(tabs_, id, &Tab::id);
  return found == tabs_.end() ? nullptr : found->get();
}

Tab& Workspace::current() const {
  Tab* tab = find_tab(current_id_);
  return tab != nullptr ? *tab : *tabs_.front();
}

void Workspace::require_room(std::size_t count) {
  if (count <= max_open_sketches) return;
  throw Error(formatted("At most {} sketches can be open. Close one first.", max_open_sketches));
}

void Workspace::add_tab(std::string name, std::string text) {
  require_room(tabs_.size() + 1);
  current_id_ = ++last_id_;
  tabs_.push_back(
      std::make_unique<Tab>(current_id_, std::move(name), std::move(text), runtime_, wake_));
  tabs_.back()->editor.focus();
}

void Workspace::add_new_sketch() {
  add_tab(formatted("sketch-{}.cu", last_id_ + 1), "complex f(complex z) {\n  return z;\n}\n");
}

void Workspace::add_copy(const Tab& tab) {
  add_tab("copy-of-" + tab.name(), tab.editor.text());
  current().share_files_of(tab);
}

void Workspace::add_example(const fs::path& file) {
  add_tab(file.filename().string(), read_source(file));
}

void Workspace::open_file(const fs::path& path) {
  if (is_png(path)) {
    open_picture(*this, path);
    restored_tab_ = current_id_;
    // The front matter's colouring must not replace the picture's when the first build comes.
    stated_colouring_ = parse_sketch(current().name(), current().editor.text()).colouring;
    return;
  }
  if (host_language_of(path)) {
    open_original(path);
    return;
  }
  for (const auto& tab : tabs_) {
    if (!tab->is_file(path)) continue;
    select(*tab);
    return;
  }
  add_tab(path.filename().string(), read_source_or_pipe(path));
  current().set_path(path);
  follow_link(current());
  if (current().original.document) show(Detail::port);
}

std::size_t Workspace::make_room_for_examples() {
  std::vector<const Tab*> spare;
  for (const auto& tab : tabs_) {
    if (tab->is_spare()) spare.push_back(tab.get());
  }
  require_room(tabs_.size() - spare.size() + 1);
  for (const Tab* tab : spare) remove(*tab);
  choices.grid.view = View{};
  choices.probe.reset();
  return max_open_sketches - tabs_.size();
}

void Workspace::open_example(const Example& example) {
  std::vector<std::string> texts;
  texts.reserve(example.files.size());
  for (const fs::path& file : example.files) texts.push_back(read_source(file));
  texts.resize(std::min(texts.size(), make_room_for_examples()));
  const std::size_t first = tabs_.size();
  for (std::size_t i = 0; i < texts.size(); ++i)
    add_tab(example.files[i].filename().string(), std::move(texts[i]));
  select(*tabs_.at(first));
  if (texts.size() > 1) show(Detail::compare);
}

void Workspace::try_example(std::string name, std::string text) {
  make_room_for_examples();
  add_tab(std::move(name), std::move(text));
}

void Workspace::follow_stated_colouring() {
  if (current().live.compilations() == 0) return;
  const std::string& stated = current().live.sketch().colouring;
  if (std::exchange(restored_tab_, 0) == current_id_) stated_colouring_ = stated;
  if (stated == stated_colouring_) return;
  stated_colouring_ = stated;
  choices.look.colouring = is_for_colour_blindness(preferred_colouring_)
                               ? preferred_colouring_
                               : colouring_named(stated).value_or(preferred_colouring_);
}

void Workspace::remove(const Tab& tab) {
  const auto found = std::ranges::find(tabs_, tab.id(), &Tab::id);
  (*found)->live.shut_down();
  closing_.push_back(std::move(*found));
  tabs_.erase(found);
}

void Workspace::close(const Tab& tab) {
  remove(tab);
  if (tabs_.empty()) add_new_sketch();
}

void Workspace::swap_with_aside() {
  std::swap(tabs_, aside_.tabs);
  std::swap(originals_, aside_.originals);
  std::swap(choices, aside_.choices);
  std::swap(plane_view_, aside_.plane_view);
  std::swap(current_id_, aside_.current_id);
  std::swap(stated_colouring_, aside_.stated_colouring);
  std::swap(had_original_, aside_.had_original);
  studies_.hunt.clear();
}

void Workspace::set_sketches_aside() {
  swap_with_aside();
  if (is_for_colour_blindness(preferred_colouring_)) choices.look.colouring = preferred_colouring_;
  choices.grid.width = aside_.choices.grid.width;
  choices.grid.height = aside_.choices.grid.height;
}

void Workspace::bring_back_sketches() {
  while (!tabs_.empty()) remove(*tabs_.back());
  swap_with_aside();
  aside_ = {};
}

void Workspace::set_argument(const Parameter& parameter, Point value) {
  for (const auto& tab : tabs_) {
    for (const Parameter& own : tab->parameters()) {
      if (own.name == parameter.name && own.type == parameter.type)
        tab->arguments[own.name] = value;
    }
  }
}

void Workspace::reset_view() {
  ++view_resets_;
  View& view = choices.grid.view;
  view =
      view.axes == Axes::whole_range ? whole_range_view : current().stated_view().value_or(View{});
}

void Workspace::show_whole_range(bool whole_range) {
  View& view = choices.grid.view;
  if (view.axes == Axes::linear) plane_view_ = view;
  view = whole_range ? whole_range_view : plane_view_;
}

void Workspace::show(Detail detail) {
  choices.detail = detail;
  choices.show_detail = true;
}

void Workspace::jump_to(Point z) {
  show_point(z);
  show(Detail::probe);
}

void Workspace::show_point(Point z) {
  choices.probe = z;
  Grid& grid = choices.grid;
  const auto is_shown = [&] {
    const Pixel pixel = grid.pixel_of_input(z, shown_precision());
    return pixel.x >= 0 && pixel.x <= grid.width && pixel.y >= 0 && pixel.y <= grid.height;
  };
  if (is_shown()) return;
  // So far out, a linear view of the present span would have no two pixels different.
  constexpr double furthest_in_spans = 1000;
  const auto is_near_to = [&](Point other) {
    return std::abs(z.re - other.re) + std::abs(z.im - other.im) <
           furthest_in_spans * grid.view.span;
  };
  const bool is_near = is_near_to({}) || is_near_to(grid.view.centre);
  if (grid.view.axes == Axes::linear && is_near) {
    grid.view.centre = z;
  } else {
    show_whole_range(true);
  }
}

void Workspace::start_hunt() {
  if (studies_.hunt.problem()) studies_.hunt.clear();  // Or the same hunt would not be tried again.
  if (current().live.build())
    studies_.hunt.want({subject_of(current()), choices.grid.view, choices.measure});
}

}  // namespace argand
