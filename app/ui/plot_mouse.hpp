#pragma once

#include <optional>
#include <string>
#include <utility>

#include "state/workspace.hpp"
#include "ui/plot_frame.hpp"

namespace argand::ui {

/// What the mouse does in the linked plots: pan, zoom, drag a parameter, probe, and read values.
class PlotMouse {
 public:
  /// Call once on each frame, before any plot.
  void begin_frame() { hovered_ = std::exchange(now_hovered_, std::nullopt); }

  /// For the last item, which covers `frame` and shows something of `tab`.
  void handle(Workspace& workspace, const Tab& tab, const PlotFrame& frame);

  /// The parameters' points, the probe, and where the mouse is in another plot.
  void draw_markers(const Workspace& workspace, const Tab& tab, const PlotFrame& frame) const;

 private:
  std::optional<Parameter> dragged_;
  bool has_moved_ = false;
  std::optional<Pixel> hovered_;
  std::optional<Pixel> now_hovered_;
};

}  // namespace argand::ui
