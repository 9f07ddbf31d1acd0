#include "state/open_panels.hpp"

#include <array>

namespace argand {
namespace {

/// In the order of Detail. These are keys of the settings file, so they never change.
constexpr std::array detail_keys{"show_errors",       "show_compare", "show_probe",
                                 "show_machine_code", "show_port",    "show_contour"};

}  // namespace

void restore_open_panels(const Settings& settings, Choices& choices) {
  const auto is_set = [&](const char* key) {
    const auto found = settings.layout.find(key);
    return found != settings.layout.end() && found->second != 0;
  };
  choices.show_reference = is_set("show_reference") || is_set("show_truth");
  choices.reference_plot = is_set("show_truth") ? Role::truth : Role::host;
  choices.show_error_map = is_set("show_error_map");
  choices.show_detail = false;
  for (std::size_t i = 0; i < detail_keys.size(); ++i) {
    if (!is_set(detail_keys.at(i))) continue;
    choices.detail = static_cast<Detail>(i);
    choices.show_detail = true;
  }
}

void remember_open_panels(const Choices& choices, Settings& settings) {
  const auto set = [&](const char* key, bool is_on) {
    if (is_on || settings.layout.contains(key)) settings.layout[key] = is_on ? 1 : 0;
  };
  set("show_reference", choices.show_reference && choices.reference_plot == Role::host);
  set("show_truth", choices.show_reference && choices.reference_plot == Role::truth);
  set("show_error_map", choices.show_error_map);
  for (std::size_t i = 0; i < detail_keys.size(); ++i)
    set(detail_keys.at(i), choices.show_detail && choices.detail == static_cast<Detail>(i));
}

}  // namespace argand
