#include "panels/animation_controls.hpp"

#include "widgets/widgets.hpp"

namespace argand::ui {

void advance_animation(Workspace& workspace) {
  Tab& tab = workspace.current();
  for (const auto& other : workspace.tabs()) {
    if (other.get() != &tab) other->live.animation.pause();
  }
  if (!tab.live.animation.is_playing()) return;
  // A sketch that crashes or hangs is not run again and again.
  if (tab.live.is_current() && tab.live.problem()) tab.live.animation.pause();
  const bool is_ready = tab.live.has_caught_up(tab.live.animation.seconds_waited());
  const Arguments moved = tab.live.animation.step(tab.parameters(), tab.arguments, is_ready);
  for (const Parameter& parameter : tab.parameters()) {
    const auto found = moved.find(parameter.name);
    if (found != moved.end()) workspace.set_argument(parameter, found->second);
  }
}

void toggle_animation(Workspace& workspace) {
  Tab& tab = workspace.current();
  Animation& animation = tab.live.animation;
  if (animation.is_playing() || tab.parameters().empty()) {
    animation.pause();
    return;
  }
  const std::vector<Point> values = parameter_values(tab.parameters(), tab.arguments);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (tab.parameters()[i].period) animation.play(tab.parameters()[i], values[i]);
  }
  if (!animation.is_playing()) animation.play(tab.parameters().front(), values.front());
}

void draw_play_button(Tab& tab, const Parameter& parameter, Point value) {
  Animation& animation = tab.live.animation;
  const bool is_playing = animation.is_playing(parameter.name);
  const float side = ImGui::GetFrameHeight();
  if (ImGui::Button(("##play " + parameter.name).c_str(), {side, side})) {
    if (is_playing) {
      animation.pause(parameter.name);
    } else {
      animation.play(parameter, value);
    }
  }
  landmark("play " + parameter.name);
  const ImVec2 corner = ImGui::GetItemRectMin();
  const auto at = [&](float x, float y) { return corner + ImVec2(x, y) * side; };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (is_playing) {
    canvas.AddRectFilled(at(0.32F, 0.28F), at(0.45F, 0.72F), colour::accent);
    canvas.AddRectFilled(at(0.55F, 0.28F), at(0.68F, 0.72F), colour::accent);
    tooltip("Pause.");
  } else {
    canvas.AddTriangleFilled(at(0.35F, 0.27F), at(0.74F, 0.5F), at(0.35F, 0.73F), colour::text);
    tooltip(parameter.type == ScalarKind::complex ? "Animate: carry it round the origin."
                                                  : "Animate: sweep it over its range.");
  }
}

void draw_animation_speed(Tab& tab) {
  constexpr double slowest = 0.05;
  constexpr double fastest = 20;
  ImGui::SliderScalar("##speed", ImGuiDataType_Double, &tab.live.animation.speed, &slowest,
                      &fastest, "speed %.2f×",
                      ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  landmark("animation speed");
  tooltip("How fast the animation runs.");
}

}  // namespace argand::ui
