#include "panels/zoom_notice.hpp"

#include "base/format.hpp"
#include "numbers/resolution.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {

void draw_zoom_notice(const Tab& tab, Choices& choices, const PlotFrame& frame) {
  if (!tab.live.build() || !has_run_out(frame.grid, frame.precision)) return;
  const bool double_would_do = !has_run_out(frame.grid, Precision::float64);
  const bool is_switched = choices.precision == Precision::float64;
  // The build in double is on its way.
  if (double_would_do && is_switched && !tab.live.is_current()) return;

  const ImVec2 cursor = ImGui::GetCursorScreenPos();
  const float width = std::max(std::min(frame.size.x - em(1), em(23)), em(1));
  ImGui::SetCursorScreenPos(frame.corner + ImVec2((frame.size.x - width) / 2, em(0.5F)));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::panel);
  ImGui::BeginChild("zoom notice", {width, 0},
                    ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_Borders,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  wrapped(formatted("This view has run out of {}: neighbouring pixels get the same z.",
                    double_would_do ? "float" : "double"),
          colour::warning);
  landmark(double_would_do ? "out of float" : "out of double");
  if (!double_would_do) {
    if (button("Zoom back out", "To the deepest view that double can draw.")) {
      choices.grid.view.span *= 2 * pixels_per_number(frame.grid, Precision::float64);
    }
  } else if (is_switched) {
    wrapped("The type that f takes is fixed as float. Write it with `complex`, or a double type.");
  } else if (primary_button("Use double", "It zooms 500 million times deeper.")) {
    choices.precision = Precision::float64;
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  ImGui::SetCursorScreenPos(cursor);
  ImGui::Dummy({0, 0});
}

}  // namespace argand::ui
