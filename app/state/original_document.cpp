#include "state/original_document.hpp"

#include <utility>

#include "base/format.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

editor::Language highlighting_for(HostLanguage language) {
  switch (language) {
    case HostLanguage::c: return editor::Language::c;
    case HostLanguage::fortran_free: return editor::Language::fortran_free;
    case HostLanguage::fortran_fixed: return editor::Language::fortran_fixed;
    default: return editor::Language::cpp;
  }
}

fs::file_time_type time_written(const fs::path& path) {
  std::error_code ignored;
  return fs::last_write_time(path, ignored);
}

}  // namespace

OriginalDocument::OriginalDocument(const Original& original)
    : Document("", original.language() == HostLanguage::prebuilt ? "" : original.text,
               highlighting_for(original.language())),
      language_(original.language()),
      prebuilt_(has_text() ? "" : original.text),
      written_(time_written(original.file)) {
  set_path(original.file);
}

void OriginalDocument::save_as(const fs::path& path) {
  if (host_language_of(path) != language_) {
    throw Error(formatted("The extension tells the language, so end the name with {}.",
                          this->path().extension().string()));
  }
  Document::save_as(path);
}

void OriginalDocument::follow_file() {
  if (has_text()) {
    Document::follow_file();
    return;
  }
  const auto now = time_written(path());
  if (std::exchange(written_, now) == now) return;
  try {
    prebuilt_ = load_original(path()).text;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a file that is gone keeps its text
  }
}

const std::shared_ptr<const Original>& OriginalChoice::snapshot() {
  if (!document) {
    snapshot_.reset();
  } else if (!snapshot_ || snapshot_->file != document->path().native() ||
             snapshot_->entry != entry || snapshot_->flags != flags ||
             snapshot_->text != document->contents()) {
    snapshot_ = std::make_shared<const Original>(
        Original{document->path().string(), document->contents(), entry, flags});
  }
  return snapshot_;
}

}  // namespace argand
