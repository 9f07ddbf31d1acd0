#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct stbtt_fontinfo;

namespace argand {

/// How much of each pixel a line of text covers, from 0 to 255.
struct Stencil {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> cover;
};

/// Sets text with no window.
class Lettering {
 public:
  /// Throws Error if the font is missing.
  explicit Lettering(int line_height);
  ~Lettering();

  Stencil set(std::string_view utf8) const;

 private:
  int line_height_;
  std::string file_;
  std::unique_ptr<stbtt_fontinfo> font_;
};

}  // namespace argand
