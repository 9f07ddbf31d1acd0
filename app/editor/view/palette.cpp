#include "editor/view/palette.hpp"

#include <cmath>

namespace argand::editor {
namespace {

constexpr ImU32 rgb(ImU32 hex, ImU32 alpha = 255) {
  return IM_COL32(hex >> 16, (hex >> 8) & 255, hex & 255, alpha);
}

constexpr Palette make_palette(bool is_light) {
  const auto pick = [&](ImU32 dark, ImU32 light) { return is_light ? light : dark; };
  return {
      .text =
          {
              pick(rgb(0xd7dce5), rgb(0x232833)),  // plain
              pick(rgb(0xc49bf2), rgb(0x7d35c4)),  // keyword
              pick(rgb(0x5fd0c5), rgb(0x06776f)),  // type
              pick(rgb(0xf08fae), rgb(0xbb2a62)),  // builtin
              pick(rgb(0x7db7ff), rgb(0x1a5fc9)),  // call
              pick(rgb(0xf2b276), rgb(0xa85400)),  // number
              pick(rgb(0x9aa4b6), rgb(0x535c6d)),  // punctuation
              pick(rgb(0xd98fd0), rgb(0x9e2f94)),  // directive
              pick(rgb(0xa5d68a), rgb(0x35761a)),  // string
              pick(rgb(0x7b8598), rgb(0x687183)),  // comment
              pick(rgb(0xab9bd6), rgb(0x6a559f)),  // setting_table
              pick(rgb(0x93b0d2), rgb(0x3f638f)),  // setting_key
              pick(rgb(0xcdb48e), rgb(0x84622a)),  // setting_value
          },
      .line_number = pick(rgb(0x586174), rgb(0x939bab)),
      .cursor = pick(rgb(0x8fc2ff), rgb(0x1a5fc9)),
      .current_line = pick(rgb(0xb4c8ff, 12), rgb(0x1e3c82, 12)),
      .highlighted_line = pick(rgb(0x5fd0c5, 36), rgb(0x06a79a, 40)),
      .selection = pick(rgb(0x4c8dff, 84), rgb(0x2f7bff, 60)),
      .idle_selection = pick(rgb(0x8ea0c4, 48), rgb(0x5a6c92, 42)),
      .match = pick(rgb(0xf2c14e, 56), rgb(0xf5b800, 84)),
      .outline = pick(rgb(0xb4c8ff, 70), rgb(0x1e3c82, 76)),
      .guide = pick(rgb(0xb4c8ff, 20), rgb(0x1e3c82, 24)),
      .error = pick(rgb(0xff6b72), rgb(0xd62839)),
      .warning = pick(rgb(0xf2c14e), rgb(0xb57a00)),
      .panel = pick(rgb(0x1e222a), rgb(0xeef0f5)),
      .field = pick(rgb(0x111317), rgb(0xffffff)),
  };
}

constexpr Palette dark = make_palette(false);
constexpr Palette light = make_palette(true);

float luminance(ImVec4 colour) {
  return 0.2126F * colour.x + 0.7152F * colour.y + 0.0722F * colour.z;
}

}  // namespace

const Palette& palette_for_style(const ImGuiStyle& style) {
  const ImVec4 child = style.Colors[ImGuiCol_ChildBg];
  const float behind = luminance(style.Colors[ImGuiCol_WindowBg]);
  return std::lerp(behind, luminance(child), child.w) < 0.5F ? dark : light;
}

}  // namespace argand::editor
