#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/diagnostic.hpp"
#include "editor/code_editor.hpp"

namespace argand {

/// What has become of a document's file since it was last loaded or saved.
enum class FileState { same, changed, missing, unreadable };

/// A text in an editor, and where it is saved.
class Document {
 public:
  Document(std::string name, std::string text, editor::Language language);
  virtual ~Document() = default;

  const std::string& name() const { return name_; }
  /// Empty for an example or a new sketch.
  const std::filesystem::path& path() const { return path_; }
  void set_path(const std::filesystem::path& path);
  bool is_file(const std::filesystem::path& path) const;

  /// Whether the text exists nowhere but here.
  bool is_modified() const {
    return !is_kept_elsewhere && (file_state_ != FileState::same || editor.text() != saved_text_);
  }
  const std::string& saved_text() const { return saved_text_; }
  /// Throws Error, and then nothing has changed. Its own file is refused while `is_in_conflict`.
  virtual void save_as(const std::filesystem::path& path);

  /// Reads the file, and takes in what another program has written, unless that would lose an edit.
  virtual void follow_file();
  FileState file_state() const { return file_state_; }
  /// Whether saving would overwrite another program's work.
  bool is_in_conflict() const {
    return file_state_ == FileState::changed || file_state_ == FileState::unreadable;
  }
  /// Why the file is unreadable.
  const std::string& file_problem() const { return seen_.problem; }
  /// Ends a conflict with the file's text. Undo brings the editor's back.
  void take_file_text();
  /// Ends a conflict with the editor's text, which the next save writes over the file's.
  void keep_own_text();
  /// Puts back an edit of `saved` that was never saved.
  void recover(std::string saved, std::string text);

  /// Whether the diagnostic is about this text.
  bool holds(const Diagnostic& diagnostic) const;
  /// Shows those that it holds in the editor.
  void mark(Diagnostics diagnostics);

  editor::CodeEditor editor;
  bool is_kept_elsewhere = false;  ///< As it changes, so it needs no saving.
  bool is_shipped = false;         ///< Its file is a lesson's, so saving asks for another.
  bool is_recovered = false;       ///< Until it is saved, or the user has been told.

 private:
  /// With neither, the file is missing.
  struct Sighting {
    std::optional<std::string> text;
    std::string problem;

    bool operator==(const Sighting&) const = default;
  };

  void take_as_saved();

  std::string name_;
  std::filesystem::path path_;
  std::string saved_text_;
  Sighting seen_;
  FileState file_state_ = FileState::same;
  Diagnostics marked_;
};

}  // namespace argand
