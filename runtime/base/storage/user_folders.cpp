#include "base/storage/user_folders.hpp"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

namespace argand {
namespace {

namespace fs = std::filesystem;

/// The XDG specification says to ignore a relative path.
bool is_absolute_setting(const char* value) { return value != nullptr && *value == '/'; }

fs::path home_folder() {
  if (const char* home = std::getenv("HOME"); is_absolute_setting(home)) return home;
  const passwd* user = ::getpwuid(::getuid());
  return user != nullptr ? user->pw_dir : "/";
}

fs::path xdg_folder(const char* variable, const char* under_home) {
  const char* value = std::getenv(variable);
  return (is_absolute_setting(value) ? fs::path(value) : home_folder() / under_home) / "argand";
}

}  // namespace

fs::path user_config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
fs::path user_data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }
fs::path user_state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }

}  // namespace argand
