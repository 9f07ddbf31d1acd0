#include "panels/accuracy_badge.hpp"

#include <array>

#include "base/format.hpp"
#include "check/units.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

std::string accuracy_help(const Studies& studies, const Accuracy& accuracy) {
  if (studies.compares_with_itself()) return std::string(no_truth_advice);
  const auto map = studies.judged_errors();
  if (!map || accuracy.grade == Accuracy::Grade::unknown)
    return "Argand computes the picture again in higher precision, and compares the two.";
  return formatted(
      "The result against the {}, at {} points of the plane in view. The worst error is {} ULP and "
      "the median {}.{}{}\n\nClick for the error map.",
      map->against_truth ? "truth, which is the same text in higher precision"
                         : studies.against_name(studies.judged_choice()),
      map->summary.measured + map->summary.mismatches, format_ulps(map->summary.max_ulp),
      format_ulps(map->summary.median_ulp),
      accuracy.grade == Accuracy::Grade::right
          ? ""
          : " A point is counted if it is out by over 2048 ULP, or only one side is finite.",
      map->stride == 1 ? "" : " More points are on their way.");
}

}  // namespace

float accuracy_badge_width() { return em(12); }

void draw_accuracy_badge(const Studies& studies, Choices& choices) {
  const Accuracy accuracy = studies.accuracy();
  // The room is kept whatever the words, so that the picture never moves because of them.
  const float room = accuracy_badge_width();
  same_line_at_right(room);
  if (accuracy.words.empty()) {
    ImGui::Dummy({room, ImGui::GetFrameHeight()});
    return;
  }
  const auto grade = static_cast<std::size_t>(accuracy.grade);
  const ImU32 tint =
      std::array{colour::dim, colour::good, colour::warning, colour::error}.at(grade);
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
  if (ImGui::IsItemHovered()) tooltip(accuracy_help(studies, accuracy));
  if (!is_pressed) return;
  choices.show_error_map = !(choices.show_error_map && choices.shows(Detail::errors));
  choices.show_detail = choices.show_error_map;
  choices.detail = Detail::errors;
}

}  // namespace argand::ui
