#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/draft_file.hpp"
#include "render/image.hpp"

struct png_struct_def;
struct png_info_def;

namespace argand {

/// libpng's state, for reading or for writing. Its errors become Error.
struct PngHandles {
  PngHandles(bool for_writing, std::string preface);
  PngHandles(const PngHandles&) = delete;
  PngHandles& operator=(const PngHandles&) = delete;
  ~PngHandles();

  bool is_writer;
  std::string failure;  ///< Starts each message.
  png_struct_def* png = nullptr;
  png_info_def* info = nullptr;
};

/// Writes a PNG a strip at a time. The file appears only with `finish`. Throws Error.
class PngStream {
 public:
  /// `note` goes in a text chunk with the keyword "Argand".
  PngStream(const std::filesystem::path& path, int width, int height, std::string note);

  void write(const Image& strip) const;
  void finish();

 private:
  DraftFile file_;
  PngHandles handles_;
};

/// The note that a PngStream wrote, if the file has one. Throws Error if it is not a sound PNG.
std::optional<std::string> read_png_note(const std::filesystem::path& path);

}  // namespace argand
