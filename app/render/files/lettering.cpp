#include "render/files/lettering.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#define STB_RECT_PACK_IMPLEMENTATION
#include <imstb_rectpack.h>
#define STB_TRUETYPE_IMPLEMENTATION
#include <imstb_truetype.h>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"

namespace argand {

Lettering::Lettering(int line_height)
    : line_height_(line_height),
      file_(read_file(installation().fonts / "DejaVuSans.ttf")),
      font_(std::make_unique<stbtt_fontinfo>()) {
  if (file_.empty() ||
      stbtt_InitFont(font_.get(), reinterpret_cast<const unsigned char*>(file_.data()), 0) == 0)
    throw Error("DejaVuSans.ttf is damaged");
}

Lettering::~Lettering() = default;

Stencil Lettering::set(std::string_view utf8) const {
  const float scale = stbtt_ScaleForPixelHeight(font_.get(), static_cast<float>(line_height_));
  const auto pixels = [&](int units) {
    return static_cast<int>(std::lround(scale * static_cast<float>(units)));
  };
  std::vector<std::pair<int, int>> letters;  // Each with where it starts.
  int pen = 0;
  while (!utf8.empty()) {
    unsigned letter = 0;
    utf8.remove_prefix(ImTextCharFromUtf8(&letter, utf8.data(), utf8.data() + utf8.size()));
    letters.emplace_back(letter == '-' ? U'−' : letter, pen);
    int advance = 0;
    stbtt_GetCodepointHMetrics(font_.get(), letters.back().first, &advance, nullptr);
    pen += pixels(advance);
  }

  int ascent = 0;
  stbtt_GetFontVMetrics(font_.get(), &ascent, nullptr, nullptr);
  Stencil line{pen + 1, line_height_};
  line.cover.resize(static_cast<std::size_t>(line.width) * line.height);
  for (const auto& [letter, start] : letters) {
    int width = 0;
    int height = 0;
    int left = 0;
    int top = 0;
    unsigned char* glyph =
        stbtt_GetCodepointBitmap(font_.get(), scale, scale, letter, &width, &height, &left, &top);
    for (int i = 0; glyph != nullptr && i < width * height; ++i) {
      const int x = start + left + i % width;
      const int y = pixels(ascent) + top + i / width;
      if (x < 0 || x >= line.width || y < 0 || y >= line.height) continue;
      std::uint8_t& cover = line.cover[y * line.width + x];
      cover = std::max(cover, glyph[i]);
    }
    stbtt_FreeBitmap(glyph, nullptr);
  }
  return line;
}

}  // namespace argand
