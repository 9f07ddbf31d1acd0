#include "widgets/file_dialog.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "base/errors.hpp"
#include "base/format.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {

namespace fs = std::filesystem;

void FileDialog::open(Purpose purpose, const fs::path& start, Chosen chosen) {
  purpose_ = purpose;
  chosen_ = std::move(chosen);
  is_opening_ = true;
  confirmed_.clear();
  std::error_code ignored;
  const fs::path whole = fs::absolute(start, ignored);
  const bool is_folder = purpose != Purpose::new_folder && fs::is_directory(whole, ignored);
  enter(is_folder ? whole : whole.parent_path());
  name_ = is_folder || purpose == Purpose::open ? "" : whole.filename().string();
  extension_ = purpose == Purpose::save ? fs::path(name_).extension().string() : "";
}

void FileDialog::enter(const fs::path& folder) {
  folder_ = folder.lexically_normal();
  entries_.clear();
  std::error_code failure;
  for (const auto& entry : fs::directory_iterator(folder_, failure)) {
    std::error_code ignored;
    const std::string name = entry.path().filename().string();
    if (!name.starts_with('.')) entries_.push_back(entry.is_directory(ignored) ? name + "/" : name);
  }
  message_ = failure ? formatted("cannot list {}: {}", folder_.string(), failure.message()) : "";
  std::ranges::sort(entries_, {}, [](const std::string& name) {
    return std::pair(!name.ends_with('/'), std::string_view(name));
  });
  entries_.insert(entries_.begin(), "../");
}

void FileDialog::accept() {
  const char* home = std::getenv("HOME");
  if (home != nullptr && (name_ == "~" || name_.starts_with("~/"))) name_.replace(0, 1, home);
  fs::path path = folder_ / name_;
  std::error_code ignored;
  if (path.has_filename() && !path.has_extension() && !fs::exists(path, ignored)) {
    name_ += extension_;
    path += extension_;
  }
  const bool is_wanted_folder = purpose_ == Purpose::folder ||
                                (purpose_ == Purpose::new_folder && fs::is_empty(path, ignored));
  if (fs::is_directory(path, ignored) && !is_wanted_folder) {
    enter(path);
    name_.clear();
    if (purpose_ == Purpose::new_folder) message_ = "This folder is in use. Name a new one.";
  } else if (purpose_ == Purpose::save && fs::exists(path, ignored) &&
             std::exchange(confirmed_, path) != path) {
    message_ = name_ + " exists. Save again to replace it.";
  } else {
    try {
      chosen_(path);
      ImGui::CloseCurrentPopup();
    } catch (const Error& error) {
      message_ = error.what();
    }
  }
}

void FileDialog::draw() {
  constexpr std::array titles{"Open###file", "Save as###file", "Export to a new folder###file",
                              "Choose a folder###file"};
  constexpr std::array actions{"Open", "Save", "Export", "Choose"};
  const char* title = titles.at(static_cast<std::size_t>(purpose_));
  if (std::exchange(is_opening_, false)) ImGui::OpenPopup(title);
  if (!begin_modal(title, em(38))) return;

  wrapped(folder_.string(), colour::dim);
  bool accepted = false;
  ImGui::BeginChild("entries", {0, em(17)}, ImGuiChildFlags_AlwaysUseWindowPadding);
  for (const std::string& entry : entries_) {
    if (!ImGui::Selectable(
            entry.c_str(), entry == name_,
            ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_NoAutoClosePopups))
      continue;
    if (entry.ends_with('/')) {
      enter(folder_ / entry);
      break;
    }
    name_ = entry;
    accepted = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  }
  ImGui::EndChild();
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-em(9.5F));
  accepted |= ImGui::InputTextWithHint("##name", "a name or a path", &name_,
                                       ImGuiInputTextFlags_EnterReturnsTrue);
  if (ImGui::IsItemActive()) landmark("typing a file name");
  ImGui::SameLine();
  accepted |= button(actions.at(static_cast<std::size_t>(purpose_)));
  ImGui::SameLine();
  if (button("Cancel") || ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  if (accepted) accept();
  if (!message_.empty()) wrapped(message_, colour::warning);
  ImGui::EndPopup();
}

}  // namespace argand::ui
