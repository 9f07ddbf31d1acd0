#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/descriptor.hpp"

namespace argand {

/// A file written piece by piece, which takes its path's place whole or not at all. Throws Error.
class DraftFile {
 public:
  explicit DraftFile(const std::filesystem::path& path);
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  ~DraftFile();

  void write(std::string_view bytes);
  void commit();

 private:
  std::string failure_;
  std::filesystem::path target_;  ///< Empty for a device or a pipe.
  std::string draft_;
  bool has_name_ = false;
  Descriptor file_;
};

}  // namespace argand
