#pragma once

#include <filesystem>
#include <vector>

#include "base/storage/background_file.hpp"

namespace argand {

class Workspace;

/// The files that were last opened or saved, in any window.
class RecentFiles {
 public:
  static constexpr std::size_t most = 12;

  RecentFiles();

  /// Those that still exist, the newest first.
  std::vector<std::filesystem::path> list() const;
  void add(const std::filesystem::path& path);
  void clear();
  /// Call on every frame. Adds the files that have been opened, or saved under a new name.
  void follow(const Workspace& workspace);

 private:
  BackgroundFile file_;
  std::vector<std::filesystem::path> open_;
};

}  // namespace argand
