#include "widgets/theme.hpp"

#include <implot.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <utility>

#include "base/installation.hpp"

namespace argand::ui {
namespace {

constexpr float text_size = 15;
/// Source Code Pro's letters are small for its line height.
constexpr float code_scale = 1.15F;

void add_font(const char* name) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const auto add = [&](const char* file, bool merge) {
    const std::filesystem::path path = installation().fonts / file;
    ImFontConfig config;
    config.MergeMode = merge;
    // Ubuntu's pi looks like an n.
    static constexpr std::array<ImWchar, 3> pi_alone{0x3C0, 0x3C0, 0};
    if (!merge) config.GlyphExcludeRanges = pi_alone.data();
    std::error_code ignored;
    return std::filesystem::exists(path, ignored) &&
           atlas.AddFontFromFileTTF(path.c_str(), 0, &config) != nullptr;
  };
  if (!add(name, false)) atlas.AddFontDefault();
  // For the mathematical signs that the others lack.
  add("DejaVuSans.ttf", true);
}

constexpr ImU32 from_hex(ImU32 hex) {
  return IM_COL32(hex >> 16, (hex >> 8) & 255, hex & 255, 255);
}

/// A colour in each theme.
struct Tone {
  ImU32 dark;
  ImU32 light;

  ImU32 in(bool is_light) const { return from_hex(is_light ? light : dark); }
};

constexpr std::array<std::pair<ImU32*, Tone>, 7> text_tones{{
    {&colour::text, {0xdee2ea, 0x1f2530}},
    {&colour::dim, {0x929aaa, 0x596274}},
    {&colour::accent, {0x68a8ff, 0x1a5fc9}},
    {&colour::good, {0x74d296, 0x146c3a}},
    {&colour::warning, {0xf0c264, 0x855600}},
    {&colour::error, {0xff7a7a, 0xbe2030}},
    {&colour::inline_code, {0xe2c8a0, 0x7c4a12}},
}};

void set_colours(ImGuiStyle& style, bool is_light) {
  for (const auto& [role, tone] : text_tones) *role = tone.in(is_light);
  colour::panel = Tone{0x14161b, 0xffffff}.in(is_light);
  colour::bar = colour::faded(colour::accent, 0.22F);
  const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> roles) {
    for (const ImGuiCol role : roles) style.Colors[role] = ImGui::ColorConvertU32ToFloat4(value);
  };
  const auto set_tone = [&](Tone tone, std::initializer_list<ImGuiCol> roles) {
    set(tone.in(is_light), roles);
  };
  set(colour::text, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
  set(colour::dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered});
  set(colour::accent, {ImGuiCol_CheckMark, ImGuiCol_TabSelectedOverline, ImGuiCol_SeparatorActive,
                       ImGuiCol_SliderGrabActive, ImGuiCol_TextLink, ImGuiCol_ScrollbarGrabActive});
  set(colour::panel, {ImGuiCol_ChildBg, ImGuiCol_TabSelected, ImGuiCol_TabDimmedSelected});
  set_tone({0x4676be, 0x7fabea},
           {ImGuiCol_SliderGrab, ImGuiCol_SeparatorHovered, ImGuiCol_PlotHistogram});
  set_tone({0x1c1f26, 0xeff1f5},
           {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_Tab, ImGuiCol_TabDimmed});
  set_tone({0x22262f, 0xf7f8fb}, {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
  set_tone({0x2c313d, 0xdde1e9},
           {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive,
            ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  set_tone({0x3a4150, 0xc3c9d5}, {ImGuiCol_Border, ImGuiCol_Separator});
  set_tone({0x3a4254, 0xcbd3e1},
           {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
            ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
  set_tone({0x30548a, 0xb2cdf5},
           {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive});
  set(colour::faded(colour::text, 0.035F), {ImGuiCol_TableRowBgAlt});
  set(IM_COL32(0, 0, 0, is_light ? 70 : 130), {ImGuiCol_ModalWindowDimBg});
  set(0, {ImGuiCol_ScrollbarBg});
}

}  // namespace

ImU32 colour::over_picture(ImU32 tint) {
  for (const auto& [role, tone] : text_tones) {
    if (*role == tint) return from_hex(tone.dark);
  }
  return tint;
}

ImU32 colour::faded(ImU32 tint, float alpha) {
  return (tint & ~IM_COL32_A_MASK) | static_cast<ImU32>(255 * alpha) << IM_COL32_A_SHIFT;
}

void load_fonts() {
  // In the order of Face.
  for (const char* name :
       {"Ubuntu-R.ttf", "SourceCodePro-Regular.ttf", "Ubuntu-B.ttf", "Ubuntu-RI.ttf"})
    add_font(name);
}

void apply_theme(bool is_light, float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  // From the start, since scaling rounds the sizes.
  style = ImGuiStyle();
  if (is_light) ImGui::StyleColorsLight(&style);
  set_colours(style, is_light);
  style.WindowPadding = {10, 8};
  style.FramePadding = {9, 5};
  style.ItemSpacing = {8, 6};
  style.CellPadding = {6, 2};
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 4;
  style.PopupRounding = style.WindowRounding = 6;
  style.ScrollbarSize = 12;
  style.TabBarOverlineSize = 2;
  style.TabBarBorderSize = 0;
  style.ScaleAllSizes(scale);
  style.FontSizeBase = text_size;
  style.FontScaleDpi = scale;

  ImPlotStyle& plots = ImPlot::GetStyle();
  plots.PlotPadding = {4 * scale, 4 * scale};
  plots.Colors[ImPlotCol_FrameBg] = plots.Colors[ImPlotCol_PlotBg] =
      plots.Colors[ImPlotCol_PlotBorder] = {0, 0, 0, 0};
  plots.Colors[ImPlotCol_AxisText] = style.Colors[ImGuiCol_TextDisabled];
}

float largest_scale(ImVec2 window) {
  constexpr ImVec2 fewest_ems{56, 32};
  // In steps, since each size has its own glyphs to draw.
  constexpr float steps = 20;
  const float fitting = std::min(window.x / fewest_ems.x, window.y / fewest_ems.y) / text_size;
  return std::max(1.0F, std::floor(fitting * steps) / steps);
}

ImFont* font(Face face) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)]; }

CodeFont::CodeFont() { ImGui::PushFont(font(Face::code), text_size * code_scale); }

}  // namespace argand::ui
