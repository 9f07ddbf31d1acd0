#include "ui/file_actions.hpp"

#include "support/format.hpp"
#include "ui/widgets.hpp"

#include <utility>

namespace argand::ui {
namespace {

bool begin_message(const char* title) {
  ImGui::OpenPopup(title);
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({em(28), 0});
  return ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize);
}

}  // namespace

void FileActions::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    workspace_.notice = error.what();
  }
}

void FileActions::ask_to_open() {
  const std::filesystem::path& near = workspace_.current().path();
  dialog_.open(FileDialog::Purpose::open, near.empty() ? "." : near,
               [this](const auto& path) { workspace_.open_file(path); });
}

void FileActions::save(Tab& tab) {
  if (tab.path().empty()) {
    ask_to_save_as(tab);
  } else {
    attempt([&] { tab.save_as(tab.path()); });
  }
}

void FileActions::ask_to_save_as(Tab& tab) {
  // The dialog is modal, so the tab outlives it.
  dialog_.open(FileDialog::Purpose::save,
               tab.path().empty() ? std::filesystem::path(tab.name()) : tab.path(),
               [&tab](const auto& path) { tab.save_as(path); });
}

Tab* FileActions::tab_in_question() {
  for (const auto& tab : workspace_.tabs()) {
    if (tab->is_modified() && (is_quitting_ || tab->id() == closing_tab_)) return tab.get();
  }
  return nullptr;
}

void FileActions::draw_question(Tab& tab) {
  if (!begin_message("Unsaved changes")) return;
  wrapped(formatted("{} has changes that are not saved.", tab.name()));
  const bool saving = button("Save");
  ImGui::SameLine();
  const bool discarding = button("Discard them");
  ImGui::SameLine();
  const bool cancelling = button("Cancel") || ImGui::IsKeyPressed(ImGuiKey_Escape);
  if (saving) save(tab);
  if (discarding) workspace_.close(tab);
  // A save that failed or still needs a name leaves the tab open.
  if (cancelling || (saving && tab.is_modified())) {
    closing_tab_ = 0;
    is_quitting_ = false;
  }
  if (saving || discarding || cancelling) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void FileActions::draw_notice() {
  if (!begin_message("That didn't work")) return;
  wrapped(workspace_.notice);
  if (button("OK") || ImGui::IsKeyPressed(ImGuiKey_Escape) ||
      ImGui::IsKeyPressed(ImGuiKey_Enter, false)) {
    workspace_.notice.clear();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void FileActions::draw() {
  dialog_.draw();
  if (!workspace_.notice.empty()) {
    draw_notice();
  } else if (Tab* tab = tab_in_question()) {
    draw_question(*tab);
  } else {
    if (const Tab* closing = workspace_.find_tab(std::exchange(closing_tab_, 0)))
      workspace_.close(*closing);
    is_finished_ = is_quitting_;
  }
}

}  // namespace argand::ui
