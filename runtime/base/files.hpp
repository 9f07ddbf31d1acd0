#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <string>
#include <string_view>

#include "base/descriptor.hpp"

namespace argand {

/// `what` followed by the system's reason for the last failed call.
[[noreturn]] void throw_system_error(std::string_view what);

/// Throws Error if the file can't be read or is longer than `max_bytes`.
std::string read_file(const std::filesystem::path& path,
                      std::size_t max_bytes = std::numeric_limits<std::size_t>::max());

/// Replaces the file whole or not at all. Throws Error.
void write_file_atomically(const std::filesystem::path& path, std::string_view contents);

/// Writes every byte to a descriptor, and says whether that worked.
bool write_all(int descriptor, std::string_view bytes);

/// For when a tool has failed. Throws Unavailable if the temporary directory is all but full.
void blame_a_full_disk();

/// A new, private folder in the system's temporary directory, removed with this object. One
/// that a killed process leaves behind is removed by a later process.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

  /// Writes a file in the folder and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
  Descriptor lock_;  ///< Shows that the folder is in use.
};

}  // namespace argand
