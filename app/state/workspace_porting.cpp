// The workspace's originals, and the background work of porting.

#include <algorithm>
#include <utility>

#include "source/routines.hpp"
#include "state/workspace.hpp"
#include "tools/draft/draft.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

/// As far as the text tells. If it doesn't, the build will say why.
std::optional<Routine> likely_entry(const Original& original) {
  if (original.language() == HostLanguage::prebuilt) return std::nullopt;
  try {
    return find_entry(original);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

void Workspace::attach_original(Tab& tab, const Original& original) {
  auto found = std::ranges::find_if(
      originals_, [&](const auto& document) { return document->is_file(original.file); });
  const bool is_new = found == originals_.end();
  if (is_new) found = originals_.insert(found, std::make_shared<OriginalDocument>(original));
  tab.set_original(*found, original.entry, original.flags);
  if (is_new) follow_entry(tab);
}

void Workspace::follow_entry(Tab& tab) {
  const auto entry = likely_entry(*tab.original.snapshot());
  if (!entry) return;
  const auto z = std::ranges::find(entry->arguments, ScalarKind::complex, &RoutineValue::kind);
  if (z != entry->arguments.end()) choices.precision = z->precision.value_or(choices.precision);
  tab.original.document->editor.go_to(entry->position.line, 1);
  // That takes the focus, but the user may be typing in [reference].
  tab.editor.focus();
}

Original Workspace::original_at(const fs::path& path) const {
  OriginalChoice& own = current().original;
  if (own.document && own.document->is_file(path)) return *own.snapshot();
  return load_original(path);
}

void Workspace::open_original(const fs::path& path) {
  attach_original(current(), original_at(path));
  show(Detail::port);
}

void Workspace::start_port(const fs::path& path) { add_draft(original_at(path)); }

void Workspace::add_draft(const Original& original) {
  Draft draft = draft_port(original);
  const Tab* spare = tabs_.size() == 1 && current().is_spare() ? &current() : nullptr;
  add_tab(fs::path(original.file).stem().string() + ".cu", std::move(draft.text));
  if (spare != nullptr) remove(*spare);
  follow_link(current());
  // Front matter can't hold every flag.
  attach_original(current(), original);
  choices.grid.view = View{};
  choices.probe.reset();
  show(Detail::port);
}

void Workspace::follow_link(Tab& tab) {
  if (const auto original = tab.newly_linked_original()) attach_original(tab, *original);
}

bool Workspace::is_in_use(const OriginalDocument& document, int except_tab) const {
  return std::ranges::any_of(tabs_, [&](const auto& tab) {
    return tab->id() != except_tab && tab->original.document.get() == &document;
  });
}

void Workspace::discard(const OriginalDocument& document) {
  for (const auto& tab : tabs_) {
    if (tab->original.document.get() == &document) tab->set_original(nullptr);
  }
  std::erase_if(originals_, [&](const auto& each) { return each.get() == &document; });
}

void Workspace::update_originals() {
  for (const auto& tab : tabs_) follow_link(*tab);
  std::erase_if(originals_, [&](const auto& document) {
    return !document->is_modified() && !is_in_use(*document);
  });
  // A port's own truth shares its mistakes, so an original is the better yardstick.
  const bool has_original = current().original.document != nullptr;
  if (std::exchange(had_original_, has_original) == has_original) return;
  choices.error = {.against = has_original ? Role::host : Role::truth};
  if (has_original) choices.show_reference = choices.show_error_map = true;
}

PortRequest Workspace::port_request() const {
  return {current().source(), current().arguments, choices.port_max_ulp};
}

void Workspace::export_to(const fs::path& folder) {
  const Tab& tab = current();
  porting_.exports.want({tab.source(), {tab.arguments, tab.blocks}, folder, ++exports_});
  choices.show_export = true;
}

void Workspace::update_porting() {
  const Tab& tab = current();
  if (tab.original.document) {
    tab.original.document->mark(tab.live.kernel_build() ? tab.live.diagnostics()
                                                        : tab.live.original_diagnostics());
  }
  if (shows(Detail::port) && tab.source().original && tab.live.build() && tab.live.is_current() &&
      !tab.live.problem() && !tab.live.original_problem()) {
    porting_.stages.want(port_request());
  } else {
    porting_.stages.pause();
  }
  if (choices.show_layouts) {
    porting_.layouts.want(choices.precision);
  } else {
    porting_.layouts.pause();
  }
  if (!choices.show_export) porting_.exports.pause();
}

}  // namespace argand
