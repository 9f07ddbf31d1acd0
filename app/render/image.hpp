#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace argand {

struct Rgb {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Rgb&) const = default;
};

struct Image {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<Rgb> pixels;  ///< Row by row, from the top.

  Rgb at(std::size_t x, std::size_t y) const { return pixels.at(y * width + x); }
};

/// Throws Error.
Image read_png(const std::filesystem::path& path);

}  // namespace argand
