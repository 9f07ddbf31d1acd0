#pragma once

#include <filesystem>
#include <string>

#include "base/files.hpp"
#include "source/original.hpp"

namespace argand {

/// An original's text as its compiler must see it, in a scratch folder. An editor may not have
/// saved that text, and the file itself may be in an encoding that the compiler can't read.
class SourceCopy {
 public:
  explicit SourceCopy(const Original& original);

  /// All that the compiler may write to.
  const std::filesystem::path& root() const { return scratch_.path(); }
  /// Where the compiler runs.
  const std::filesystem::path& folder() const { return folder_; }
  /// The original's own folder, or a twin of it with its headers decoded.
  const std::filesystem::path& include_folder() const { return include_folder_; }
  /// In `folder()`. It is the original's own if it can be, since run-time errors show it.
  const std::string& name() const { return name_; }

  /// The user's file for one that the compiler names.
  std::string users_file(const std::string& logged) const;

 private:
  const Original& original_;
  ScratchFolder scratch_;
  std::filesystem::path folder_;
  std::filesystem::path include_folder_;
  std::string name_;
};

}  // namespace argand
