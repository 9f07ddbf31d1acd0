#pragma once

#include <filesystem>

/// Argand's own folder under each XDG base directory. It may not exist yet.
namespace argand {

/// Choices: ~/.config/argand, or under XDG_CONFIG_HOME.
std::filesystem::path user_config_folder();
/// The user's work: ~/.local/share/argand, or under XDG_DATA_HOME.
std::filesystem::path user_data_folder();
/// Where the user left off: ~/.local/state/argand, or under XDG_STATE_HOME.
std::filesystem::path user_state_folder();

}  // namespace argand
