#pragma once

#include <memory>
#include <string>
#include <vector>

#include "source/original.hpp"
#include "state/document.hpp"

namespace argand {

/// An open original. Sketches that are ports of the same file share it.
class OriginalDocument : public Document {
 public:
  explicit OriginalDocument(const Original& original);

  HostLanguage language() const { return language_; }
  /// A prebuilt original has no text to edit.
  bool has_text() const { return language_ != HostLanguage::prebuilt; }
  const std::string& contents() const { return has_text() ? editor.text() : prebuilt_; }

  void save_as(const std::filesystem::path& path) override;
  void follow_file() override;

 private:
  HostLanguage language_;
  std::string prebuilt_;
  std::filesystem::file_time_type written_;  ///< Of a prebuilt one.
};

/// A sketch's original, and how it is built and called.
class OriginalChoice {
 public:
  /// Null without a document. The address stays the same for as long as the value does.
  const std::shared_ptr<const Original>& snapshot();

  std::shared_ptr<OriginalDocument> document;
  std::string entry;
  std::vector<std::string> flags;
  bool has_focus = false;  ///< Rather than the sketch.

 private:
  std::shared_ptr<const Original> snapshot_;
};

}  // namespace argand
