#pragma once

#include <filesystem>
#include <vector>

#include "base/descriptor.hpp"
#include "base/storage/stored_file.hpp"

namespace argand {

/// A StoredFile that belongs to one process at a time. The system releases its lock however that
/// process ends, so a file that can be locked has been left behind.
class OwnedFile : public StoredFile {
 public:
  /// One with a new name, which exists once it is updated. Throws Error.
  static OwnedFile create(const std::filesystem::path& folder, int version);
  /// Takes over those that have no owner, the newest first.
  static std::vector<OwnedFile> adopt_abandoned(const std::filesystem::path& folder, int version);

  void remove() const;
  /// Renames it so that it is never adopted again, and returns where it now is.
  std::filesystem::path set_aside() const;

 private:
  OwnedFile(std::filesystem::path path, int version);
  std::filesystem::path lock_path() const;
  /// False if it has an owner, or if the lock can't be made.
  bool lock();

  Descriptor lock_;
};

}  // namespace argand
