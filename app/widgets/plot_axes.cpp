#include "widgets/plot_axes.hpp"

#include <cmath>
#include <vector>

#include "render/ticks.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

constexpr float axis_label_scale = 0.82F;

/// Earlier ticks come first in their claim to room.
void draw_ticks(const PlotFrame& frame, const std::vector<Tick>& ticks, bool real_axis) {
  const ImVec2 end = frame.corner + frame.size;
  std::vector<std::pair<float, float>> taken;
  for (const Tick& tick : ticks) {
    const ImVec2 at = frame.to_screen(frame.grid.pixel_at({tick.coordinate, tick.coordinate}));
    const float half =
        (real_axis ? ImGui::CalcTextSize(tick.label.c_str()).x : em(1)) / 2 + em(0.3F);
    const float first = real_axis ? frame.corner.x : frame.corner.y;
    // The last labels of the imaginary axis would run into the row of real ones.
    const float last = real_axis ? end.x : end.y - em(1.6F);
    const float exact = real_axis ? at.x : at.y;
    if (exact < first || exact > last) continue;
    const float place = std::clamp(exact, first + half, std::max(first + half, last - half));
    if (std::ranges::any_of(taken, [&](const auto& other) {
          return std::abs(other.first - place) < other.second + half;
        }))
      continue;
    taken.emplace_back(place, half);
    const ImVec2 foot = real_axis ? ImVec2(exact, end.y) : ImVec2(frame.corner.x, exact);
    const ImVec2 inward = real_axis ? ImVec2(0, -em(0.4F)) : ImVec2(em(0.4F), 0);
    ImGui::GetWindowDrawList()->AddLine(foot, foot + inward, colour::outline, 1.5F);
    badge((real_axis ? ImVec2(place, end.y) : ImVec2(frame.corner.x, place)) + inward,
          real_axis ? ImVec2(0.5F, 1) : ImVec2(0, 0.5F), tick.label);
  }
}

}  // namespace

void draw_axes(const PlotFrame& frame) {
  const Grid& grid = frame.grid;
  const ImVec2 origin = frame.to_screen(grid.pixel_at({0, 0}));
  const ImVec2 end = frame.corner + frame.size;
  if (grid.view.axes == Axes::linear) {
    constexpr ImU32 line = IM_COL32(255, 255, 255, 90);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddLine({frame.corner.x, std::floor(origin.y)}, {end.x, std::floor(origin.y)}, line);
    canvas.AddLine({std::floor(origin.x), frame.corner.y}, {std::floor(origin.x), end.y}, line);
  }

  ImGui::PushFont(nullptr, ImGui::GetStyle().FontSizeBase * axis_label_scale);
  const double gap_pixels = em(grid.view.axes == Axes::linear ? 4 : 2) * frame.density();
  for (const bool real_axis : {true, false})
    draw_ticks(frame, axis_ticks(grid, frame.precision, real_axis, gap_pixels), real_axis);
  ImGui::PopFont();
}

}  // namespace argand::ui
