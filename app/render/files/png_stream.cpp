#include "render/files/png_stream.hpp"

#include <png.h>

#include <fstream>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/special_files.hpp"

namespace argand {
namespace {

constexpr std::string_view note_keyword = "Argand";
/// Above this many pixels, trying every filter on every row costs more time than it saves space.
constexpr double hurried_pixels = 1 << 24;

[[noreturn]] void throw_png_error(png_structp png, png_const_charp message) {
  throw Error(formatted("{}: {}", *static_cast<std::string*>(png_get_error_ptr(png)), message));
}

}  // namespace

PngHandles::PngHandles(bool for_writing, std::string preface)
    : is_writer(for_writing),
      failure(std::move(preface)),
      png((is_writer ? png_create_write_struct : png_create_read_struct)(
          PNG_LIBPNG_VER_STRING, &failure, throw_png_error, [](png_structp, png_const_charp) {})),
      info(png_create_info_struct(png)) {
  if (png == nullptr) throw std::bad_alloc();
}

PngHandles::~PngHandles() {
  if (is_writer) {
    png_destroy_write_struct(&png, &info);
  } else {
    png_destroy_read_struct(&png, &info, nullptr);
  }
}

PngStream::PngStream(const std::filesystem::path& path, int width, int height, std::string note)
    : file_(path), handles_(true, "cannot write " + path.string()) {
  png_structp png = handles_.png;
  png_set_write_fn(
      png, &file_,
      [](png_structp self, png_bytep bytes, std::size_t count) {
        static_cast<DraftFile*>(png_get_io_ptr(self))
            ->write({reinterpret_cast<char*>(bytes), count});
      },
      [](png_structp) {});
  png_set_IHDR(png, handles_.info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB(png, handles_.info, PNG_sRGB_INTENT_PERCEPTUAL);
  png_set_compression_buffer_size(png, 1 << 18);
  if (1.0 * width * height > hurried_pixels) {
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, 3);
  }
  std::string keyword(note_keyword);
  const png_text text{
      .compression = PNG_ITXT_COMPRESSION_NONE, .key = keyword.data(), .text = note.data()};
  if (!note.empty()) png_set_text(png, handles_.info, &text, 1);
  png_write_info(png, handles_.info);
}

void PngStream::write(const Image& strip) const {
  static_assert(sizeof(Rgb) == 3);
  for (std::size_t y = 0; y < strip.height; ++y)
    png_write_row(handles_.png, reinterpret_cast<png_const_bytep>(&strip.pixels[y * strip.width]));
}

void PngStream::finish() {
  png_write_end(handles_.png, nullptr);
  file_.commit();
}

std::optional<std::string> read_png_note(const std::filesystem::path& path) {
  require_regular_file(path);
  const PngHandles handles(false, "cannot read " + path.string());
  std::ifstream file(path, std::ios::binary);
  if (!file) throw_system_error(handles.failure);
  png_set_read_fn(handles.png, &file, [](png_structp self, png_bytep bytes, std::size_t count) {
    auto& from = *static_cast<std::ifstream*>(png_get_io_ptr(self));
    if (!from.read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count)))
      png_error(self, "the file is cut short");
  });
  // A damaged note must not pass for a missing one.
  png_set_crc_action(handles.png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
  png_read_info(handles.png, handles.info);
  png_textp texts = nullptr;
  const int count = png_get_text(handles.png, handles.info, &texts, nullptr);
  for (int i = 0; i < count; ++i) {
    if (texts[i].key == note_keyword) return texts[i].text;
  }
  return std::nullopt;
}

}  // namespace argand
