#include "state/settings.hpp"

#include <charconv>
#include <cmath>
#include <limits>

#include "base/format.hpp"
#include "base/storage/user_folders.hpp"
#include "render/look.hpp"

namespace argand {
namespace {

constexpr int settings_version = 1;
constexpr std::string_view layout_prefix = "layout-";
/// A splitter that is being dragged changes the settings on every frame.
constexpr double settings_rest_seconds = 0.3;
constexpr int longest_window_side = 16384;

template <class Number>
std::optional<Number> setting_between(std::string_view text, Number least, Number most) {
  Number number{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole = failure == std::errc() && end == text.data() + text.size();
  return is_whole && number >= least && number <= most ? std::optional(number) : std::nullopt;
}

/// False if the value makes no sense. A key from a later Argand is passed over.
bool read_setting(Settings& settings, std::string_view key, std::string_view value) {
  if (key == "theme") {
    settings.theme = value == "light" ? Settings::Theme::light : Settings::Theme::dark;
    return value == "light" || value == "dark";
  }
  if (key == "text-scale") {
    const auto scale =
        setting_between(value, Settings::smallest_text_scale, Settings::largest_text_scale);
    settings.text_scale = scale.value_or(1);
    return scale.has_value();
  }
  if (key == "window") {
    const std::size_t cross = value.find('x');
    if (cross == std::string_view::npos) return false;
    const auto width = setting_between(value.substr(0, cross), 1, longest_window_side);
    const auto height = setting_between(value.substr(cross + 1), 1, longest_window_side);
    if (width && height) settings.window_size = {*width, *height};
    return width && height;
  }
  if (key == "maximised") {
    settings.is_maximised = value == "true";
    return value == "true" || value == "false";
  }
  if (key.starts_with(layout_prefix)) {
    constexpr double largest = std::numeric_limits<float>::max();
    const auto size = setting_between(value, -largest, largest);
    if (size) settings.layout.emplace(key.substr(layout_prefix.size()), *size);
    return size.has_value();
  }
  if (key == "colouring") {
    if (!value.empty() && !colouring_named(value)) return false;
    settings.colouring = value;
  }
  if (key == "remote-host") settings.remote_host = value;
  if (key == "worker-command") settings.worker_command = value;
  return true;
}

StoredValues stored_settings(const Settings& settings) {
  StoredValues values{{"theme", settings.theme == Settings::Theme::light ? "light" : "dark"},
                      {"text-scale", formatted("{}", settings.text_scale)},
                      {"maximised", settings.is_maximised ? "true" : "false"},
                      {"colouring", settings.colouring}};
  if (!settings.remote_host.empty()) values["remote-host"] = settings.remote_host;
  if (!settings.worker_command.empty()) values["worker-command"] = settings.worker_command;
  if (const auto& size = settings.window_size)
    values["window"] = formatted("{}x{}", size->first, size->second);
  for (const auto& [name, size] : settings.layout) {
    if (std::isfinite(size)) values[std::string(layout_prefix) + name] = formatted("{}", size);
  }
  return values;
}

}  // namespace

SettingsFile::SettingsFile() : file_(user_config_folder() / "settings.toml", settings_version) {
  const StoredFile::Contents contents = file_.read();
  warning_ = contents.warning;
  for (const auto& [key, value] : contents.values) {
    if (read_setting(values, key, value)) continue;
    warning_ += formatted(R"({}{}: {} can't be "{}", so it has its default.)",
                          warning_.empty() ? "" : "\n", file_.path().string(), key, value);
  }
  submitted_ = written_ = values;
}

SettingsFile::~SettingsFile() {
  lane_.reset();
  if (values != written_) write(values);
}

void SettingsFile::update() {
  if (values == submitted_) return;
  submitted_ = values;
  if (!lane_) lane_.emplace();
  lane_->submit([this, settings = values](const std::stop_token& stop) {
    pause_or_cancel(settings_rest_seconds, stop);
    write(settings);
  });
}

std::string SettingsFile::take_warning() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(warning_, {});
}

void SettingsFile::write(const Settings& settings) {
  std::string warning;
  try {
    const StoredValues before = stored_settings(written_);
    const StoredValues now = stored_settings(settings);
    warning = file_.update([&](StoredValues& stored) {
      std::erase_if(stored, [&](const auto& entry) {
        return before.contains(entry.first) && !now.contains(entry.first);
      });
      for (const auto& [key, value] : now) {
        const auto old = before.find(key);
        if (old == before.end() || old->second != value) stored[key] = value;
      }
    });
    written_ = settings;
  } catch (const std::exception& error) {
    warning = formatted("The settings won't be remembered: {}", error.what());
  }
  const std::scoped_lock lock(mutex_);
  if (!warning.empty()) warning_ = warning;
}

}  // namespace argand
