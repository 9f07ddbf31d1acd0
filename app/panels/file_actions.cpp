#include "panels/file_actions.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/special_files.hpp"
#include "state/opening.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

bool begin_message(const char* title) {
  ImGui::OpenPopup(title);
  return begin_modal(title, em(28));
}

}  // namespace

std::filesystem::path FileActions::nearby_folder() const {
  const Tab& tab = workspace_.tabs.current();
  const auto& original = tab.original.document;
  const std::filesystem::path& near =
      tab.path().empty() && original && !original->is_shipped ? original->path() : tab.path();
  return near.has_parent_path() ? near.parent_path() : ".";
}

bool FileActions::is_open(const Document* document) const {
  const std::vector<Document*> open = workspace_.documents();
  return std::ranges::find(open, document) != open.end();
}

void FileActions::open(const std::filesystem::path& path) {
  // Reading a pipe would hold the window up.
  require_regular_file(path);
  open_file(workspace_, path);
  recent_.add(path);
}

void FileActions::ask_to_open() {
  dialog_.open(FileDialog::Purpose::open, nearby_folder(),
               [this](const auto& path) { open(path); });
}

void FileActions::ask_for_original(void (*use)(Workspace&, const std::filesystem::path&)) {
  dialog_.open(FileDialog::Purpose::open, nearby_folder(),
               [this, use](const auto& path) { use(workspace_, path); });
}

void FileActions::ask_to_export() {
  const std::string stem = std::filesystem::path(workspace_.tabs.current().name()).stem().string();
  dialog_.open(FileDialog::Purpose::new_folder, nearby_folder() / (stem + "-project"),
               [this](const auto& path) { workspace_.porting.export_to(path); });
}

void FileActions::save(Document& document) {
  if (document.is_kept_elsewhere && document.path().empty()) return;
  if (document.path().empty() || document.is_shipped) {
    ask_to_save_as(document);
    return;
  }
  document.follow_file();
  if (document.is_in_conflict()) {
    conflict_ = &document;
  } else {
    workspace_.notices.attempt([&] { document.save_as(document.path()); });
  }
}

void FileActions::ask_to_save_as(Document& document) {
  dialog_.open(FileDialog::Purpose::save,
               document.path().empty() || document.is_shipped ? nearby_folder() / document.name()
                                                              : document.path(),
               [this, &document](const auto& path) {
                 if (!is_open(&document)) throw Error("That text has been closed.");
                 document.save_as(path);
               });
}

void FileActions::ask_to_leave(std::function<void()> then) {
  classroom_.save_now();
  after_leaving_ = std::move(then);
  gives_up_answer_ = false;
}

void FileActions::ask_to_quit() {
  ask_to_leave([this] {
    is_finished_ = classroom_.place() != Place::lesson;
    if (is_finished_) return;
    // The playground's sketches have their own questions.
    classroom_.put_lesson_away();
    ask_to_quit();
  });
}

std::shared_ptr<OriginalDocument> FileActions::original_in_question() const {
  for (const auto& document : workspace_.originals) {
    if (document->is_modified() &&
        (after_leaving_ || !workspace_.originals.is_in_use(*document, closing_tab_)))
      return document;
  }
  return nullptr;
}

Tab* FileActions::tab_in_question() {
  for (const auto& tab : workspace_.tabs) {
    if (tab->is_answer && gives_up_answer_) continue;
    if (tab->is_modified() && (after_leaving_ || tab->id() == closing_tab_)) return tab.get();
  }
  return nullptr;
}

void FileActions::draw_question(Document& document, const std::function<void()>& discard,
                                const std::function<void()>& keep) {
  if (!begin_message("Unsaved changes")) return;
  wrapped(formatted("{} has changes that are not saved.", document.name()));
  const bool saving = button("Save");
  ImGui::SameLine();
  const bool discarding = button("Discard them");
  ImGui::SameLine();
  const bool cancelling = button("Cancel") || ImGui::IsKeyPressed(ImGuiKey_Escape);
  if (saving) save(document);
  if (discarding) discard();
  // A save that failed or still needs a name leaves the text open.
  if (cancelling || (saving && document.is_modified())) {
    keep();
    closing_tab_ = 0;
    after_leaving_ = nullptr;
  }
  if (saving || discarding || cancelling) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void FileActions::draw_conflict_question(Document& document) {
  if (!begin_message("The file has changed")) return;
  wrapped(formatted("Another program has changed {}. Saving would overwrite its work.",
                    document.name()));
  const bool renaming = button("Save mine as…", "Keep both texts.");
  ImGui::SameLine();
  const bool overwriting = button("Overwrite", "The other program's changes are lost.");
  ImGui::SameLine();
  const bool cancelling = button("Cancel") || ImGui::IsKeyPressed(ImGuiKey_Escape);
  if (renaming || overwriting || cancelling) {
    conflict_ = nullptr;
    ImGui::CloseCurrentPopup();
  }
  if (renaming) ask_to_save_as(document);
  if (overwriting) {
    document.keep_own_text();
    save(document);
  }
  ImGui::EndPopup();
}

bool FileActions::draw_recent_menu() {
  if (!begin_menu("Open recent")) return false;
  bool is_chosen = false;
  if (ImGui::IsWindowAppearing()) recent_shown_ = recent_.list();
  if (recent_shown_.empty()) text("Files that you open or save are listed here.", colour::dim);
  for (const std::filesystem::path& path : recent_shown_) {
    const std::string folder = fitted(path.parent_path().string(), em(24));
    ImGui::PushID(path.c_str());
    if (menu_item(path.filename().string(), path.string(), folder.c_str())) {
      is_chosen = true;
      workspace_.notices.attempt([&] { open(path); });
    }
    ImGui::PopID();
  }
  if (!recent_shown_.empty()) {
    ImGui::Separator();
    if (menu_item("Clear this list", "The files themselves stay.")) recent_.clear();
  }
  ImGui::EndMenu();
  return is_chosen;
}

void FileActions::draw_notice() {
  if (!begin_message("That didn't work")) return;
  wrapped(workspace_.notices.failure);
  // The Enter that caused the notice must not dismiss it.
  if (button("OK") || ImGui::IsKeyPressed(ImGuiKey_Escape) ||
      (ImGui::IsKeyPressed(ImGuiKey_Enter, false) && !ImGui::IsWindowAppearing())) {
    workspace_.notices.failure.clear();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void FileActions::draw() {
  recent_.follow(workspace_);
  dialog_.draw();
  if (!is_open(conflict_)) conflict_ = nullptr;
  if (!workspace_.notices.failure.empty()) {
    draw_notice();
  } else if (conflict_ != nullptr) {
    draw_conflict_question(*conflict_);
  } else if (Tab* tab = tab_in_question()) {
    draw_question(
        *tab,
        [&] {
          if (tab->is_answer) {
            gives_up_answer_ = true;
          } else {
            workspace_.tabs.close(*tab);
          }
        },
        [] {});
  } else if (const auto original = original_in_question()) {
    draw_question(
        *original, [&] { workspace_.originals.discard(*original); },
        [&] {
          if (!workspace_.originals.is_in_use(*original))
            workspace_.tabs.current().set_original(original);
        });
  } else {
    if (const Tab* closing = workspace_.tabs.find(std::exchange(closing_tab_, 0)))
      workspace_.tabs.close(*closing);
    if (after_leaving_) workspace_.notices.attempt(std::exchange(after_leaving_, nullptr));
  }
}

}  // namespace argand::ui
