#pragma once

#include <imgui.h>

#include <optional>
#include <string>

#include "render/scene/relief.hpp"
#include "widgets/plot_frame.hpp"

/// Lines and labels around the sphere and the surface.
namespace argand::ui {

/// A scene's place on the screen.
struct SceneFrame {
  Camera camera;
  ImVec2 centre;
  double unit_length = 1;

  ImVec2 to_screen(Vector3 place) const;
};

void draw_sphere_marks(const SceneFrame& frame, const std::optional<Point>& probe);

/// The floor and the scale of heights, which go behind the surface.
void draw_surface_box(const SceneFrame& frame, const Relief& relief, const Picture& picture);
void draw_surface_marks(const SceneFrame& frame, const Relief& relief, const Picture& picture,
                        const std::optional<Point>& probe);

/// Along the bottom, if there is room.
void draw_scene_hint(const PlotFrame& frame, const std::string& words);

}  // namespace argand::ui
