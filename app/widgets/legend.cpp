#include "widgets/legend.hpp"

#include <imgui_internal.h>

#include "render/colouring.hpp"
#include "render/legend_scales.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

constexpr float legend_scale = 0.85F;
constexpr int scale_steps = 48;

float bar_height() { return std::floor(em(1.1F)); }

void caption(const char* words) {
  text(words, colour::dim);
  ImGui::SameLine(0, em(0.5F));
}

void draw_legend_scale(const LegendScale& scale, float width) {
  ImGui::BeginGroup();
  caption(scale.caption.c_str());
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (int i = 0; i < scale_steps; ++i) {
    const float from = static_cast<float>(i) / scale_steps;
    const float to = static_cast<float>(i + 1) / scale_steps;
    const ImU32 left = to_colour(scale.colour_at(from));
    const ImU32 right = to_colour(scale.colour_at(to));
    canvas.AddRectFilledMultiColor(corner + ImVec2(from * width, 0),
                                   corner + ImVec2(to * width, bar_height()), left, right, right,
                                   left);
  }
  float taken = 0;
  for (const auto& [position, words] : scale.marks) {
    const float label_width = ImGui::CalcTextSize(words.c_str()).x;
    const float x = std::clamp(position * width - label_width / 2, 0.0F, width - label_width);
    if (x < taken) continue;
    taken = x + label_width + em(0.4F);
    canvas.AddText(ImFloor(corner + ImVec2(x, bar_height() + 1)), colour::dim, words.c_str());
  }
  ImGui::Dummy({width, bar_height() + em(1)});
  ImGui::EndGroup();
  tooltip(scale.help);
  ImGui::SameLine(0, em(1.2F));
}

float swatch_width(const char* name) {
  return ImGui::CalcTextSize(name).x + em(0.5F) + bar_height();
}

/// Left out if there is no room.
template <class ColourAt>
void swatch(const char* name, std::string_view help, ColourAt colour_at) {
  if (swatch_width(name) > ImGui::GetContentRegionAvail().x) return;
  ImGui::BeginGroup();
  caption(name);
  const ImVec2 corner = ImFloor(ImGui::GetCursorScreenPos());
  const int side = static_cast<int>(bar_height());
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const ImVec2 at = corner + ImVec2(static_cast<float>(x), static_cast<float>(y));
      ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(1, 1), to_colour(colour_at(x, y)));
    }
  }
  ImGui::Dummy({bar_height(), bar_height()});
  ImGui::EndGroup();
  tooltip(help);
  ImGui::SameLine(0, em(1.2F));
}

}  // namespace

float legend_height() { return std::ceil(em(2.2F * legend_scale)); }

void draw_legend(bool with_errors, Colouring colouring) {
  const ImVec2 size{ImGui::GetContentRegionAvail().x, legend_height()};
  ImGui::BeginChild("legend", size, ImGuiChildFlags_None, plain_pane);
  ImGui::PushFont(nullptr, ImGui::GetStyle().FontSizeBase * legend_scale);
  const float width = with_errors ? std::clamp((size.x - em(30)) / 3.5F, em(5), em(14))
                                  : std::clamp((size.x - em(20)) / 2, em(5), em(14));
  for (const LegendScale& scale : legend_scales(colouring)) draw_legend_scale(scale, width);
  if (with_errors) {
    draw_legend_scale(error_legend_scale(), 1.5F * width);
    swatch("mismatch", "One side is NaN or infinite and the other is not.",
           [](int, int) { return mismatch_mark(); });
  }
  swatch("NaN", "Not a number. In the error map: neither side is finite.", nan_mark);
  swatch("inf", "At least one part is infinite.", infinity_mark);
  ImGui::PopFont();
  ImGui::EndChild();
}

}  // namespace argand::ui
