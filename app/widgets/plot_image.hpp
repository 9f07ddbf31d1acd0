#pragma once

#include <memory>
#include <optional>

#include "live/live_sketch.hpp"
#include "render/painter.hpp"
#include "widgets/plot_frame.hpp"

namespace argand::ui {

/// The coloured picture in one plot. It is drawn where its own grid lies in the present view, so a
/// drag moves it at once, however long the next one takes.
class PlotImage {
 public:
  /// Returns whether the picture was new.
  bool show(Painter& painter, const SharedPicture& picture, Colouring colouring);
  void show(Painter& painter, const std::shared_ptr<const LiveErrors>& errors);

  void draw(const PlotFrame& frame, ImU32 tint) const;

 private:
  struct Layer {
    Texture texture;
    std::optional<Grid> grid;  ///< Empty while there is nothing to draw.
    int stride = 1;

    void draw(const PlotFrame& frame, ImU32 tint) const;
  };

  SharedPicture picture_;
  Colouring colouring_ = Colouring::contours;
  std::shared_ptr<const LiveErrors> errors_;
  Layer newest_;
  /// The last full picture of the same function, which stays over a coarse one while the view
  /// moves.
  Layer sharp_;
};

}  // namespace argand::ui
