#pragma once

#include <imgui.h>

namespace argand::ui {

namespace colour {
// These follow the theme.
inline ImU32 text = 0;
inline ImU32 dim = 0;
inline ImU32 accent = 0;
inline ImU32 good = 0;
inline ImU32 warning = 0;
inline ImU32 error = 0;
inline ImU32 inline_code = 0;
inline ImU32 bar = 0;
inline ImU32 panel = 0;

constexpr ImU32 primary = IM_COL32(44, 104, 196, 255);  ///< Behind the one button to press next.
// A picture is the same in both themes, and so is what is drawn over it.
constexpr ImU32 ink = IM_COL32(236, 239, 245, 255);
constexpr ImU32 warning_ink = IM_COL32(240, 194, 100, 255);
constexpr ImU32 outline = IM_COL32(20, 22, 27, 255);
constexpr ImU32 shade = IM_COL32(12, 14, 18, 170);  ///< Behind text.

/// A colour of the theme as the dark theme has it, to be read on `shade`.
ImU32 over_picture(ImU32 tint);
/// `alpha` is from 0 to 1.
ImU32 faded(ImU32 tint, float alpha);
}  // namespace colour

void load_fonts();
/// Call between frames. `scale` is the monitor's times the user's.
void apply_theme(bool is_light, float scale);

/// The most that leaves every control in sight in a window of this size.
float largest_scale(ImVec2 window);

enum class Face { regular, code, bold, italic };
ImFont* font(Face face);

/// While it lives, text is monospaced.
class CodeFont {
 public:
  CodeFont();
  CodeFont(const CodeFont&) = delete;
  CodeFont& operator=(const CodeFont&) = delete;
  ~CodeFont() { ImGui::PopFont(); }
};

/// A length in lines of text, so that the layout follows the text's size.
inline float em(float count) { return count * ImGui::GetFontSize(); }

}  // namespace argand::ui
