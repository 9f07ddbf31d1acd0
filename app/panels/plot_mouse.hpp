#pragma once

#include <optional>
#include <utility>

#include "state/workspace.hpp"
#include "widgets/plot_frame.hpp"

namespace argand::ui {

constexpr double zoom_per_notch = 1.25;

/// How far the last item has been dragged since the last frame. `has_moved` tells a drag from a
/// click, until the next press.
std::optional<ImVec2> drag_shift(bool& has_moved);

void mark_probe(ImVec2 at);

/// What the mouse does in the linked plots: pan, zoom, drag a parameter, probe, and read values.
class PlotMouse {
 public:
  /// Call once on each frame, before any plot.
  void begin_frame() { hovered_ = std::exchange(now_hovered_, std::nullopt); }

  /// For the last item, which covers `frame` and shows something of `tab`. A tool may have taken
  /// the left button.
  void handle(Workspace& workspace, const Tab& tab, const PlotFrame& frame, bool has_button);

  /// The parameters' points, the probe, and where the mouse is in another plot.
  void draw_markers(const Workspace& workspace, const Tab& tab, const PlotFrame& frame) const;

 private:
  void handle_button(Workspace& workspace, const Tab& tab, const PlotFrame& frame);

  std::optional<Parameter> dragged_;
  bool has_moved_ = false;
  std::optional<Pixel> hovered_;
  std::optional<Pixel> now_hovered_;
};

}  // namespace argand::ui
