#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "base/lane.hpp"
#include "base/storage/stored_file.hpp"

namespace argand {

/// What the window remembers from one start to the next.
struct Settings {
  enum class Theme { dark, light };
  static constexpr float smallest_text_scale = 0.5F;
  static constexpr float largest_text_scale = 3;

  Theme theme = Theme::dark;
  float text_scale = 1;  ///< On top of the monitor's own scale.
  std::optional<std::pair<int, int>> window_size;
  bool is_maximised = false;
  std::string colouring;  ///< Its name. Empty for the default.
  /// The last remote GPU, to fill in the form. The window never connects unasked.
  std::string remote_host;
  std::string worker_command;
  /// The sizes of panes, and which are open, by name. Always finite, but in no other way checked.
  std::map<std::string, double> layout;

  bool operator==(const Settings&) const = default;
};

/// settings.toml in the user's configuration folder.
class SettingsFile {
 public:
  /// A value that can't be read takes its default, and `take_warning` says so.
  SettingsFile();
  SettingsFile(const SettingsFile&) = delete;
  SettingsFile& operator=(const SettingsFile&) = delete;
  /// Writes what is still to be written.
  ~SettingsFile();

  /// Call on every frame. Once `values` has changed and come to rest, it is written in the
  /// background. Only the changes are, so that those of a second window survive.
  void update();
  /// What has gone wrong since the last call, if anything.
  std::string take_warning();

  Settings values;

 private:
  void write(const Settings& settings);

  StoredFile file_;
  Settings submitted_;
  Settings written_;  ///< The lane's.
  std::mutex mutex_;
  std::string warning_;
  std::optional<Lane> lane_;
};

}  // namespace argand
