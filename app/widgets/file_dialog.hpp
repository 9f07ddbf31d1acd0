#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace argand::ui {

/// A modal window for choosing a file.
class FileDialog {
 public:
  enum class Purpose { open, save, new_folder, folder };
  /// If it throws Error, the dialog stays open and shows the message.
  using Chosen = std::function<void(const std::filesystem::path&)>;

  /// `start` is a folder, or a file or new folder whose name is offered.
  void open(Purpose purpose, const std::filesystem::path& start, Chosen chosen);
  void draw();

 private:
  void enter(const std::filesystem::path& folder);
  void accept();

  Purpose purpose_ = Purpose::open;
  Chosen chosen_;
  bool is_opening_ = false;
  std::filesystem::path folder_;
  std::vector<std::string> entries_;  ///< Folders end with a slash.
  std::string name_;
  std::string extension_;  ///< For a name that is typed without one.
  std::string message_;
  std::filesystem::path confirmed_;  ///< An existing file that the user has been warned of.
};

}  // namespace argand::ui
