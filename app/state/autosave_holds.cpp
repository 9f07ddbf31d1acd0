#include "state/autosave_holds.hpp"

#include <algorithm>
#include <ctime>

#include "base/format.hpp"
#include "base/storage/digest.hpp"
#include "base/storage/user_folders.hpp"
#include "state/tabs.hpp"

namespace argand {
namespace {

constexpr std::size_t most_holds = 200;

}  // namespace

Holds::Holds() : file_({user_state_folder() / "held.toml", 1}) {}

void Holds::add(const std::string& digest, const std::string& reason) {
  // The time comes first, so that the least value is the oldest.
  file_.change([digest, value = formatted("{} {}", std::time(nullptr), reason)](StoredValues& all) {
    all.emplace(digest, value);
    while (all.size() > most_holds)
      all.erase(std::ranges::min_element(all, {}, &StoredValues::value_type::second));
  });
}

void Holds::apply(const Tabs& tabs) {
  const StoredValues all = file_.read();
  for (const auto& tab : tabs) {
    const auto found = all.find(digest_of(tab->editor.text()));
    if (found == all.end()) continue;
    tab->hold_reason = found->second.substr(found->second.find(' ') + 1);
    held_[tab->id()] = found->first;
  }
}

void Holds::follow(const Tabs& tabs) {
  for (const auto& tab : tabs) {
    if (tab->is_held()) continue;
    const std::string& text = tab->editor.text();
    if (const auto released = held_.extract(tab->id());
        released && released.mapped() == digest_of(text))
      file_.change([digest = released.mapped()](StoredValues& all) { all.erase(digest); });
    const std::string failure = tab->run_failure();
    if (failure.empty() || failed_[tab->id()] == text) continue;
    failed_[tab->id()] = text;
    add(digest_of(text), "It failed last time: " + failure);
  }
}

}  // namespace argand
