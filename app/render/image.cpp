#include "render/image.hpp"

#include <png.h>

#include "base/errors.hpp"
#include "base/format.hpp"
#include "base/special_files.hpp"
#include "numbers/grid.hpp"

namespace argand {

Image read_png(const std::filesystem::path& path) {
  require_regular_file(path);
  png_image png{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_file(&png, path.c_str()) != 0) {
    // A few bytes can claim a size that would take all the memory.
    constexpr png_uint_32 longest_side = max_grid_side;
    if (png.width > longest_side || png.height > longest_side) {
      png_image_free(&png);
      throw Error(
          formatted("cannot read {}: a side is over {} pixels", path.string(), longest_side));
    }
    png.format = PNG_FORMAT_RGB;
    // libpng lays what is transparent over these pixels. Figures are drawn for white paper.
    constexpr Rgb paper{255, 255, 255};
    Image image{png.width, png.height, std::vector(std::size_t{png.width} * png.height, paper)};
    if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) != 0) return image;
  }
  throw Error(formatted("cannot read {}: {}", path.string(), png.message));
}

}  // namespace argand
