#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace argand {

using StoredValues = std::map<std::string, std::string>;

/// A small TOML file of named strings, with a format version, which several processes may share.
class StoredFile {
 public:
  struct Contents {
    StoredValues values;
    std::string warning;  ///< Why there are none, if the file is unreadable, damaged or newer.
  };

  /// `version` is the one that is written, and the newest that is read.
  StoredFile(std::filesystem::path path, int version) : path_(std::move(path)), version_(version) {}

  const std::filesystem::path& path() const { return path_; }

  /// Changes nothing on the disk. A missing file has no values.
  Contents read() const;
  /// Whether `read` refuses it for its version, and not for damage.
  bool is_newer() const;

  /// Reads, calls `change` and writes, under a lock, so that another process's values survive. A
  /// damaged or newer file is first renamed, and the result says so; otherwise it is empty.
  /// Throws Error, and then the file is as it was.
  std::string update(const std::function<void(StoredValues&)>& change) const;

  /// A name beside the file that nothing has: NAME.label-N.extension.
  std::filesystem::path spare_path(std::string_view label, std::string_view extension) const;

 private:
  std::filesystem::path path_;
  int version_;
};

}  // namespace argand
