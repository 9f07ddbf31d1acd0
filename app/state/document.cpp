#include "state/document.hpp"

#include <utility>

#include "base/files.hpp"
#include "base/format.hpp"
#include "base/source_text.hpp"

namespace argand {

Document::Document(std::string name, std::string text, editor::Language language)
    : editor(language), name_(std::move(name)) {
  editor.set_text(std::move(text));
  take_as_saved();
}

void Document::set_path(const std::filesystem::path& path) {
  path_ = path;
  name_ = path.filename().string();
}

bool Document::is_file(const std::filesystem::path& path) const {
  std::error_code ignored;
  return std::filesystem::equivalent(path_, path, ignored);
}

void Document::save_as(const std::filesystem::path& path) {
  if (is_file(path)) {
    follow_file();
    if (is_in_conflict())
      throw Error(formatted("Another program has changed {}, so it was not overwritten.", name_));
  }
  write_file_atomically(path, editor.text());
  set_path(path);
  is_shipped = false;
  take_as_saved();
}

void Document::take_as_saved() {
  saved_text_ = editor.text();
  seen_ = {saved_text_};
  file_state_ = FileState::same;
  is_recovered = false;
}

void Document::follow_file() {
  namespace fs = std::filesystem;
  if (path_.empty()) return;
  std::error_code ignored;
  const fs::file_status status = fs::status(path_, ignored);
  if (fs::is_other(status)) return;  // A pipe can be read only once, and might block.
  // Texts are compared, since times miss quick changes and report ones that change nothing.
  Sighting now;
  try {
    if (status.type() != fs::file_type::not_found) now.text = read_source(path_);
  } catch (const Error& error) {
    now.problem = error.what();
  }
  if (now == seen_) return;
  seen_ = std::move(now);
  if (!seen_.text) {
    file_state_ = seen_.problem.empty() ? FileState::missing : FileState::unreadable;
  } else if (seen_.text == saved_text_) {
    file_state_ = FileState::same;
  } else if (seen_.text == editor.text() ||
             (editor.text() == saved_text_ && file_state_ != FileState::changed)) {
    take_file_text();
  } else {
    file_state_ = FileState::changed;
  }
}

void Document::take_file_text() {
  if (!seen_.text) return;
  if (seen_.text != editor.text()) editor.replace_text(*seen_.text);
  take_as_saved();
}

void Document::keep_own_text() {
  if (!is_in_conflict()) return;
  saved_text_ = seen_.text.value_or("");
  file_state_ = FileState::same;
}

void Document::recover(std::string saved, std::string text) {
  editor.set_text(std::move(saved));
  take_as_saved();
  editor.replace_text(std::move(text));
  follow_file();
  is_recovered = is_modified();
}

bool Document::holds(const Diagnostic& diagnostic) const {
  return std::filesystem::path(diagnostic.file).filename() == name_;
}

void Document::mark(Diagnostics diagnostics) {
  if (diagnostics == marked_) return;
  std::vector<editor::Mark> marks;
  for (const Diagnostic& each : diagnostics) {
    if (!holds(each)) continue;
    std::string words = each.message;
    for (const std::string& note : each.notes) words += "\n" + note;
    marks.push_back({each.position.line, each.position.column, each.severity == Severity::error,
                     std::move(words)});
  }
  editor.set_marks(std::move(marks));
  marked_ = std::move(diagnostics);
}

}  // namespace argand
