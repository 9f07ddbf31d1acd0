#include "panels/contour_tool.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/format.hpp"
#include "editor/view/input_replay.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

/// A path with more corners was drawn freehand, and grips would only hide it.
constexpr std::size_t most_grips = 24;
constexpr std::size_t most_corners = 2000;
constexpr int circle_segments = 256;
constexpr ImU32 contour_edge = IM_COL32(0, 0, 0, 210);
constexpr ImU32 obstacle_tint = IM_COL32(255, 196, 80, 255);

float screen_distance(ImVec2 a, ImVec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

bool is_near(const PlotFrame& frame, Point z, ImVec2 screen) {
  return screen_distance(frame.screen_of_input(z), screen) < em(0.6F);
}

bool is_under_mouse(const PlotFrame& frame, Point z) {
  return is_near(frame, z, ImGui::GetMousePos());
}

Point point_at(const PlotFrame& frame, ImVec2 screen) {
  return frame.snapped(frame.grid.coordinates_at(frame.to_pixel(screen)));
}

/// Every place that the mouse has passed since the last frame, so that slow frames cut no corners.
std::vector<ImVec2> mouse_trail() {
  std::vector<ImVec2> trail;
  editor::replay_input([&](const ImGuiInputEvent& event, ImGuiKeyChord) {
    if (event.Type != ImGuiInputEventType_MousePos) return;
    const ImVec2 at(event.MousePos.PosX, event.MousePos.PosY);
    if (ImGui::IsMousePosValid(&at)) trail.push_back(at);
  });
  return trail;
}

void draw_arrow_head(ImVec2 from, ImVec2 to) {
  const float length = screen_distance(from, to);
  if (length == 0) return;
  const ImVec2 along = (to - from) * (em(0.45F) / length);
  const ImVec2 across(-along.y * 0.7F, along.x * 0.7F);
  const ImVec2 at = (from + to) / 2;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddTriangle(at + along, at - along + across, at - along - across, contour_edge, em(0.15F));
  canvas.AddTriangleFilled(at + along, at - along + across, at - along - across, IM_COL32_WHITE);
}

}  // namespace

ContourTool::ContourTool(const Wake& wake)
    : task_(wake,
            [](const ContourRequest& request, const std::stop_token& stop,
               const ContourTask::Publish& publish) { publish(integrate_sketch(request, stop)); }) {
}

void ContourTool::start(Mode mode) {
  mode_ = mode;
  contour_ = {.is_closed = mode != Mode::path};
  held_grip_.reset();
  is_freehand_ = false;
}

void ContourTool::update(const Tab& tab) {
  const bool can_ask = contour_.pieces() != 0 && mode_ != Mode::path && tab.live.map();
  if (std::exchange(asked_tab_, tab.id()) != tab.id() || !can_ask) {
    asked_.reset();
    task_.clear();
  }
  if (!can_ask) return;
  const ContourRequest request{tab.live.map(), tab.arguments, contour_, tab.live.timeout_seconds()};
  // Work on the same build is let finish, or a drag or an animation would never show a result.
  if (!asked_ || asked_->build != request.build || !task_.busy()) {
    asked_ = request;
    task_.want(request);
  }
  is_outdated_ = !tab.live.is_current();
}

std::shared_ptr<const ContourResult> ContourTool::result() const {
  return asked_ && !task_.problem() ? task_.result() : nullptr;
}

std::vector<Point> ContourTool::grips() const {
  if (contour_.is_circle()) return {contour_.centre, to_point(contour_.at(0, 0))};
  return contour_.vertices.size() <= most_grips ? contour_.vertices : std::vector<Point>();
}

std::optional<std::size_t> ContourTool::grip_at(const PlotFrame& frame) const {
  const std::vector<Point> points = grips();
  // From the last, so that a tiny circle can still be made larger.
  for (std::size_t i = points.size(); i-- > 0;) {
    if (is_under_mouse(frame, points[i])) return i;
  }
  return std::nullopt;
}

void ContourTool::move_grip(const PlotFrame& frame, Point z) {
  if (!contour_.vertices.empty()) {
    contour_.vertices.at(*held_grip_) = z;
  } else if (held_grip_ == 0U) {
    contour_.centre = z;
  } else {
    const double radius = std::abs(to_std(z) - to_std(contour_.centre));
    if (radius > 2 * frame.grid.step().re) contour_.radius = frame.snapped(radius);
  }
}

void ContourTool::finish_path(bool is_closed) {
  if (contour_.vertices.size() < 2) return;
  contour_.is_closed = is_closed && contour_.vertices.size() > 2;
  mode_ = Mode::resting;
}

void ContourTool::extend_path(const PlotFrame& frame, Point z) {
  std::vector<Point>& vertices = contour_.vertices;
  const bool is_at_start = vertices.size() > 2 && is_under_mouse(frame, vertices.front());
  if (ImGui::IsItemActivated()) {
    if (is_at_start || (!vertices.empty() && is_under_mouse(frame, vertices.back()))) {
      finish_path(is_at_start);
    } else {
      vertices.push_back(z);
    }
  } else if (!vertices.empty()) {
    for (const ImVec2 at : mouse_trail()) {
      if (is_near(frame, vertices.back(), at) || vertices.size() >= most_corners) continue;
      vertices.push_back(point_at(frame, at));
      is_freehand_ = true;
    }
    if (ImGui::IsItemDeactivated() && is_freehand_) finish_path(true);
  }
}

bool ContourTool::handle(const PlotFrame& frame) {
  if (frame.grid.view.axes != Axes::linear || !ImGui::IsMousePosValid()) return false;
  if (mode_ != Mode::resting && ImGui::IsKeyPressed(ImGuiKey_Escape)) start(Mode::resting);
  const Point z = point_at(frame, ImGui::GetMousePos());
  if (ImGui::IsItemActivated()) {
    held_grip_ = mode_ == Mode::resting ? grip_at(frame) : std::nullopt;
    if (mode_ == Mode::circle) {
      contour_.centre = z;
      held_grip_ = 1;
    }
    has_press_ = mode_ != Mode::resting || held_grip_;
  }
  if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) {
    if (ImGui::IsItemHovered() && (mode_ != Mode::resting || grip_at(frame)))
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    return false;
  }
  if (!has_press_) return false;
  if (mode_ == Mode::path) {
    extend_path(frame, z);
  } else if (held_grip_ && !ImGui::IsItemActivated()) {
    move_grip(frame, z);
  }
  if (ImGui::IsItemDeactivated() && mode_ == Mode::circle) {
    // A click with no drag still gives a circle.
    if (!contour_.is_circle()) contour_.radius = frame.snapped(frame.grid.view.span / 10);
    mode_ = Mode::resting;
  }
  return true;
}

void ContourTool::draw_overlay(const PlotFrame& frame) const {
  if (frame.grid.view.axes != Axes::linear) return;
  if (mode_ != Mode::resting && contour_.pieces() == 0) {
    badge(frame.corner + ImVec2(frame.size.x / 2, em(0.5F)), {0.5F, 0},
          mode_ == Mode::circle ? "Drag from the centre" : "Click corners, or drag a loop");
  }
  std::vector<ImVec2> line;
  line.reserve(contour_.vertices.size() + circle_segments);
  for (const Point z : contour_.vertices) line.push_back(frame.screen_of_input(z));
  for (int i = 0; contour_.is_circle() && i < circle_segments; ++i)
    line.push_back(frame.screen_of_input(to_point(contour_.at(0, 1.0 * i / circle_segments))));
  if (line.empty()) return;
  if (contour_.is_closed) line.push_back(line.front());

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const auto count = static_cast<int>(line.size());
  canvas.AddPolyline(line.data(), count, contour_edge, 0, em(0.28F));
  canvas.AddPolyline(line.data(), count, IM_COL32_WHITE, 0, em(0.12F));
  const std::size_t between_arrows = std::max<std::size_t>(line.size() / 4, 1);
  for (std::size_t i = between_arrows / 2; i + 1 < line.size(); i += between_arrows)
    draw_arrow_head(line[i], line[i + 1]);
  for (const Point z : grips()) {
    const ImVec2 at = frame.screen_of_input(z);
    canvas.AddRectFilled(at - ImVec2(em(0.3F), em(0.3F)), at + ImVec2(em(0.3F), em(0.3F)),
                         contour_edge);
    canvas.AddRectFilled(at - ImVec2(em(0.2F), em(0.2F)), at + ImVec2(em(0.2F), em(0.2F)),
                         IM_COL32_WHITE);
  }

  const auto found = result();
  if (!found) return;
  for (const Obstacle& obstacle : found->obstacles) {
    canvas.AddCircle(frame.screen_of_input(obstacle.place), em(0.55F), contour_edge, 0, em(0.3F));
    canvas.AddCircle(frame.screen_of_input(obstacle.place), em(0.55F), obstacle_tint, 0, em(0.15F));
  }
  if (!found->count || is_outdated_) return;
  const ImVec2 top = std::ranges::min(line, {}, &ImVec2::y);
  badge(top - ImVec2(0, em(0.4F)), {0.5F, 1}, formatted("zeros − poles = {}", *found->count));
}

}  // namespace argand::ui
