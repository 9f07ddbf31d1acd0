#pragma once

#include <memory>
#include <optional>

#include "live/task.hpp"
#include "session/runtime.hpp"
#include "state/examples.hpp"

namespace argand::ui {

/// The shipped sketches as cards, by category. It reads and renders nothing until it is drawn.
class GalleryBrowser {
 public:
  GalleryBrowser(RuntimeOptions options, Wake wake);
  GalleryBrowser(const GalleryBrowser&) = delete;
  GalleryBrowser& operator=(const GalleryBrowser&) = delete;
  ~GalleryBrowser();

  /// Fills the rest of the current window. Returns the card that was chosen.
  std::optional<Example> draw();

  /// Call on frames when it isn't drawn: thumbnails then leave the cores to the user's sketch.
  void pause();
  /// Whether thumbnails are being rendered.
  bool busy() const;

 private:
  class Cards;

  RuntimeOptions options_;
  Wake wake_;
  std::unique_ptr<Cards> cards_;
};

}  // namespace argand::ui
