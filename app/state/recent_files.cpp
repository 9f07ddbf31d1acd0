#include "state/recent_files.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/storage/user_folders.hpp"
#include "state/workspace.hpp"

namespace argand {

namespace fs = std::filesystem;

RecentFiles::RecentFiles() : file_({user_state_folder() / "recent.toml", 1}) {}

std::vector<fs::path> RecentFiles::list() const {
  std::vector<fs::path> paths;
  std::error_code ignored;
  for (const auto& [key, path] : file_.read()) {
    if (fs::is_regular_file(path, ignored)) paths.emplace_back(path);
  }
  return paths;
}

void RecentFiles::add(const fs::path& path) {
  std::error_code failure;
  const std::string whole = fs::canonical(path, failure).string();
  if (failure || !fs::is_regular_file(whole, failure)) return;
  file_.change([whole](StoredValues& values) {
    // The keys sort in the list's order.
    StoredValues listed{{"file-01", whole}};
    for (const auto& [key, other] : values) {
      if (other != whole && listed.size() < most)
        listed.emplace(formatted("file-{:02}", listed.size() + 1), other);
    }
    values = std::move(listed);
  });
}

void RecentFiles::clear() {
  file_.change([](StoredValues& values) { values.clear(); });
}

void RecentFiles::follow(const Workspace& workspace) {
  std::vector<fs::path> open;
  for (const Document* document : workspace.documents()) {
    if (document->path().empty() || document->is_shipped) continue;
    open.push_back(document->path());
    if (std::ranges::find(open_, document->path()) == open_.end()) add(document->path());
  }
  open_ = std::move(open);
}

}  // namespace argand
