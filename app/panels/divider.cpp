#include "panels/divider.hpp"

#include <algorithm>
#include <cmath>

#include "widgets/widgets.hpp"

namespace argand::ui {

float Divider::limited(float wanted) const {
  return std::max(lengths_.smallest, std::min(wanted, lengths_.room - lengths_.smallest_rest));
}

float Divider::size() const {
  const auto share = settings_.layout.find(name_);
  if (share == settings_.layout.end()) return std::round(limited(lengths_.usual));
  return std::round(
      limited(static_cast<float>(std::clamp(share->second, 0.0, 1.0)) * lengths_.room));
}

void Divider::draw(Split split, float length) {
  const bool is_upright = split == Split::left_from_right;
  if (is_upright) ImGui::SameLine(0, 0);
  ImGui::InvisibleButton(name_.c_str(),
                         is_upright ? ImVec2(em(0.7F), length) : ImVec2(length, em(0.3F)));
  landmark(name_);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(is_upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    const ImVec2 middle = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) / 2;
    const ImVec2 reach = is_upright ? ImVec2(0, length / 2) : ImVec2(length / 2, 0);
    ImGui::GetWindowDrawList()->AddLine(middle - reach, middle + reach, colour::accent, em(0.12F));
  }
  const ImVec2 moved = ImGui::GetIO().MouseDelta;
  if (const float growth = is_upright ? moved.x : -moved.y; ImGui::IsItemActive() && growth != 0)
    settings_.layout[name_] = limited(size() + growth) / lengths_.room;
  if (is_upright) ImGui::SameLine(0, 0);
}

}  // namespace argand::ui
