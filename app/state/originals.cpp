#include "state/originals.hpp"

#include <algorithm>

#include "source/routines.hpp"

namespace argand {
namespace {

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

bool Originals::is_in_use(const OriginalDocument& document, int except_tab) const {
  return std::ranges::any_of(tabs_, [&](const auto& tab) {
    return tab->id() != except_tab && tab->original.document.get() == &document;
  });
}

void Originals::attach(Tab& tab, const Original& original) {
  auto found = std::ranges::find_if(
      open_, [&](const auto& document) { return document->is_file(original.file); });
  const bool is_new = found == open_.end();
  if (is_new) found = open_.insert(found, std::make_shared<OriginalDocument>(original));
  tab.set_original(*found, original.entry, original.flags);
  if (is_new) follow_entry(tab);
}

void Originals::follow_link(Tab& tab) {
  if (const auto original = tab.newly_linked_original()) attach(tab, *original);
}

void Originals::follow_entry(Tab& tab) {
  const auto entry = likely_entry(*tab.original.snapshot());
  if (!entry) return;
  const auto z = std::ranges::find(entry->arguments, ScalarKind::complex, &RoutineValue::kind);
  if (z != entry->arguments.end()) choices_.precision = z->precision.value_or(choices_.precision);
  tab.original.document->editor.go_to(entry->position.line, 1);
  // That takes the focus, but the user may be typing in [reference].
  tab.editor.focus();
}

void Originals::discard(const OriginalDocument& document) {
  for (const auto& tab : tabs_) {
    if (tab->original.document.get() == &document) tab->set_original(nullptr);
  }
  std::erase_if(open_, [&](const auto& each) { return each.get() == &document; });
}

void Originals::update() {
  for (const auto& tab : tabs_) follow_link(*tab);
  std::erase_if(open_, [&](const auto& document) {
    return !document->is_modified() && !is_in_use(*document);
  });

  const bool has_original = tabs_.current().original.document != nullptr;
  if (std::exchange(choices_.had_original, has_original) == has_original) return;
  choices_.error = {.against = best_reference(has_original, true)};
  if (has_original) choices_.show_reference = choices_.show_error_map = true;
}

}  // namespace argand
