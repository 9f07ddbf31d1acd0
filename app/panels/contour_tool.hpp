#pragma once

#include <memory>
#include <optional>

#include "live/live_contour.hpp"
#include "state/workspace.hpp"
#include "widgets/plot_frame.hpp"

namespace argand::ui {

/// A circle or a path that the user draws on the plots, with its integral and its count of zeros
/// minus poles.
class ContourTool {
 public:
  explicit ContourTool(const Wake& wake);

  /// The next drag in a plot draws one.
  void start_circle() { start(Mode::circle); }
  void clear() { start(Mode::resting); }

  /// Keeps the result up with the contour and the current sketch. Call on every frame.
  void update(const Workspace& workspace);
  bool busy() const { return task_.busy(); }
  /// Null until there is one.
  std::shared_ptr<const ContourResult> result() const;

  /// For the last item, which covers `frame`. Returns whether the left button was the tool's.
  bool handle(const PlotFrame& frame);
  void draw_overlay(const PlotFrame& frame) const;
  void draw_panel(Workspace& workspace);

 private:
  enum class Mode { resting, circle, path };

  void start(Mode mode);
  /// The points that can be dragged: a circle's centre and rim, or the corners of a clicked path.
  std::vector<Point> grips() const;
  std::optional<std::size_t> grip_at(const PlotFrame& frame) const;
  void move_grip(const PlotFrame& frame, Point z);
  void extend_path(const PlotFrame& frame, Point z);
  void finish_path(bool is_closed);
  void draw_shape_controls(Look& look);

  Mode mode_ = Mode::resting;
  Contour contour_;
  std::optional<std::size_t> held_grip_;
  bool is_freehand_ = false;
  bool has_press_ = false;  ///< The press that is held began as the tool's.
  std::optional<ContourRequest> asked_;
  int asked_tab_ = 0;
  bool is_outdated_ = false;
  ContourTask task_;
};

}  // namespace argand::ui
