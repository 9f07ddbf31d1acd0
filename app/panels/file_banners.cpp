#include "panels/file_banners.hpp"

#include <functional>

#include "base/format.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

void file_strip(const std::string& name, ImU32 tint, std::string_view words,
                const std::function<void()>& buttons = {}) {
  ImVec4 wash = ImGui::ColorConvertU32ToFloat4(tint);
  wash.w = 0.14F;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, wash);
  ImGui::BeginChild(name.c_str(), {0, 0},
                    ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleColor();
  wrapped(words);
  if (buttons) buttons();
  ImGui::EndChild();
  landmark(name);
}

}  // namespace

void draw_document_banners(Document& document, FileActions& files) {
  if (document.is_recovered && document.is_modified()) {
    file_strip("recovered", colour::accent,
               "Argand didn't close normally. Your unsaved text is back.", [&] {
                 if (!button("Got it", "Ctrl+Z goes back to the text as it was last saved."))
                   return;
                 document.is_recovered = false;
                 document.editor.focus();
               });
  }
  const std::string& name = document.name();
  const auto save_mine_as = [&] {
    if (button("Save as…", "Save the editor's text under another name."))
      files.ask_to_save_as(document);
  };
  switch (document.file_state()) {
    case FileState::same: break;
    case FileState::changed:
      file_strip("file changed", colour::warning,
                 formatted("Another program has changed {}, and you have unsaved changes.", name),
                 [&] {
                   if (button("Reload", "Take the file's text. Ctrl+Z brings yours back.")) {
                     document.take_file_text();
                     document.editor.focus();
                   }
                   ImGui::SameLine();
                   if (button("Keep mine", "Your next save overwrites the file.")) {
                     document.keep_own_text();
                     document.editor.focus();
                   }
                   ImGui::SameLine();
                   save_mine_as();
                 });
      break;
    case FileState::missing:
      file_strip("file missing", colour::warning,
                 formatted("{} has been deleted or moved. Its text is still here.", name), [&] {
                   if (button("Save it again", "Write it where it was.")) files.save(document);
                   ImGui::SameLine();
                   save_mine_as();
                 });
      break;
    case FileState::unreadable:
      file_strip("file unreadable", colour::warning,
                 formatted("The file can't be reloaded: {}.", document.file_problem()),
                 save_mine_as);
      break;
  }
}

void draw_sketch_banners(Tab& tab, Notices& notices, FileActions& files) {
  if (!notices.autosave_problem.empty()) {
    file_strip("autosave problem", colour::error,
               formatted("Autosave is failing, so save by hand: {}.", notices.autosave_problem));
  }
  if (!notices.recovery_news.empty()) {
    file_strip("recovery news", colour::warning, notices.recovery_news, [&] {
      if (button("Dismiss", "Hide this message.")) notices.recovery_news.clear();
    });
  }
  draw_document_banners(tab, files);
  if (!tab.is_held()) return;
  file_strip("held", colour::warning, "This sketch has not been run. " + tab.hold_reason, [&] {
    if (!primary_button("Run", "Compile and run it. You can mend it first.")) return;
    tab.hold_reason.clear();
    tab.editor.focus();
  });
}

}  // namespace argand::ui
