#include "editor/view/palette.hpp"

#include <cmath>

namespace argand::editor {
namespace {

constexpr ImU32 rgb(ImU32 hex, ImU32 alpha = 255) {
  return IM_COL32(hex >> 16, (hex >> 8) & 255, hex & 255, alpha);
}

constexpr Palette dark{
    .text =
        {
            rgb(0xd7dce5),  // plain
            rgb(0xc49bf2),  // keyword
            rgb(0x5fd0c5),  // type
            rgb(0xf08fae),  // builtin
            rgb(0x7db7ff),  // call
            rgb(0xf2b276),  // number
            rgb(0x9aa4b6),  // punctuation
            rgb(0xd98fd0),  // directive
            rgb(0xa5d68a),  // string
            rgb(0x7b8598),  // comment
            rgb(0xab9bd6),  // setting_table
            rgb(0x93b0d2),  // setting_key
            rgb(0xcdb48e),  // setting_value
        },
    .line_number = rgb(0x586174),
    .cursor = rgb(0x8fc2ff),
    .current_line = rgb(0xb4c8ff, 12),
    .highlighted_line = rgb(0x5fd0c5, 36),
    .selection = rgb(0x4c8dff, 84),
    .idle_selection = rgb(0x8ea0c4, 48),
    .match = rgb(0xf2c14e, 56),
    .outline = rgb(0xb4c8ff, 70),
    .guide = rgb(0xb4c8ff, 20),
    .error = rgb(0xff6b72),
    .warning = rgb(0xf2c14e),
    .panel = rgb(0x1e222a),
    .field = rgb(0x111317),
};

constexpr Palette light{
    .text =
        {
            rgb(0x232833),  // plain
            rgb(0x7d35c4),  // keyword
            rgb(0x06776f),  // type
            rgb(0xbb2a62),  // builtin
            rgb(0x1a5fc9),  // call
            rgb(0xa85400),  // number
            rgb(0x535c6d),  // punctuation
            rgb(0x9e2f94),  // directive
            rgb(0x35761a),  // string
            rgb(0x687183),  // comment
            rgb(0x6a559f),  // setting_table
            rgb(0x3f638f),  // setting_key
            rgb(0x84622a),  // setting_value
        },
    .line_number = rgb(0x939bab),
    .cursor = rgb(0x1a5fc9),
    .current_line = rgb(0x1e3c82, 12),
    .highlighted_line = rgb(0x06a79a, 40),
    .selection = rgb(0x2f7bff, 60),
    .idle_selection = rgb(0x5a6c92, 42),
    .match = rgb(0xf5b800, 84),
    .outline = rgb(0x1e3c82, 76),
    .guide = rgb(0x1e3c82, 24),
    .error = rgb(0xd62839),
    .warning = rgb(0xb57a00),
    .panel = rgb(0xeef0f5),
    .field = rgb(0xffffff),
};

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
