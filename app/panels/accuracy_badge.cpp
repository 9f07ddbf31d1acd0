#include "panels/accuracy_badge.hpp"

#include <array>

#include "widgets/widgets.hpp"

namespace argand::ui {

ImU32 tint_of(Ruling ruling) {
  return std::array{colour::good, colour::warning, colour::error}.at(
      static_cast<std::size_t>(ruling));
}

float accuracy_badge_width() { return em(12); }

bool draw_accuracy_badge(const Accuracy& accuracy, std::string_view on_click) {
  // The room is kept whatever the words, so that the picture never moves because of them.
  const float room = accuracy_badge_width();
  same_line_at_right(room);
  if (accuracy.words.empty()) {
    ImGui::Dummy({room, ImGui::GetFrameHeight()});
    return false;
  }
  const auto grade = accuracy.ruling ? 1 + static_cast<std::size_t>(*accuracy.ruling) : 0;
  const ImU32 tint = accuracy.ruling ? tint_of(*accuracy.ruling) : colour::dim;
  const std::string words = std::array{"", "✓  ", "⚠  ", "✗  "}.at(grade) + accuracy.words;
  ImGui::PushStyleColor(ImGuiCol_Text, tint);
  ImGui::PushStyleColor(ImGuiCol_Button, colour::faded(tint, 0.13F));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, colour::faded(tint, 0.24F));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, colour::faded(tint, 0.3F));
  ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, em(1));
  const bool is_pressed = ImGui::Button((words + "###accuracy").c_str(), {room, 0});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(4);
  landmark("accuracy");
  if (ImGui::IsItemHovered()) tooltip(accuracy.explanation + std::string(on_click));
  return is_pressed;
}

}  // namespace argand::ui
