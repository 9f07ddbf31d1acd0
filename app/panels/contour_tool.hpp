#pragma once

#include <memory>
#include <optional>

#include "live/live_contour.hpp"
#include "state/tab.hpp"
#include "widgets/plot_frame.hpp"

namespace argand::ui {

/// A circle or a path that the user draws on the plots, with its integral and its count of zeros
/// minus poles.
class ContourTool {
 public:
  enum class Mode { resting, circle, path };

  explicit ContourTool(const Wake& wake);

  /// Removes the contour. Unless the mode is `resting`, the next drag in a plot draws a new one.
  void start(Mode mode);
  Mode mode() const { return mode_; }
  Contour& contour() { return contour_; }

  /// Keeps the result up with the contour and the current sketch. Call on every frame.
  void update(const Tab& tab);
  bool busy() const { return task_.busy(); }
  /// Null until there is one.
  std::shared_ptr<const ContourResult> result() const;
  bool has_asked() const { return asked_.has_value(); }
  std::shared_ptr<const Problem> problem() const { return task_.problem(); }
  /// Whether the result is of an older text.
  bool is_outdated() const { return is_outdated_; }

  /// For the last item, which covers `frame`. Returns whether the left button was the tool's.
  bool handle(const PlotFrame& frame);
  void draw_overlay(const PlotFrame& frame) const;

 private:
  /// The points that can be dragged: a circle's centre and rim, or the corners of a clicked path.
  std::vector<Point> grips() const;
  std::optional<std::size_t> grip_at(const PlotFrame& frame) const;
  void move_grip(const PlotFrame& frame, Point z);
  void extend_path(const PlotFrame& frame, Point z);
  void finish_path(bool is_closed);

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
