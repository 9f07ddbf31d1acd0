#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "render/painter.hpp"
#include "render/thumbnails/thumbnail_queue.hpp"
#include "state/examples.hpp"

namespace argand::ui {

struct GalleryCard {
  Example example;
  Texture picture;
  std::string problem;
};

/// The shipped sketches as cards, by category. It reads and renders nothing until it is drawn.
class GalleryBrowser {
 public:
  GalleryBrowser(RuntimeOptions options, Wake wake)
      : options_(std::move(options)), wake_(std::move(wake)) {}

  /// Fills the rest of the current window. Returns the card that was chosen.
  std::optional<Example> draw();
  /// Call on frames when it isn't drawn: thumbnails then leave the cores to the user's sketch.
  void pause();
  bool busy() const { return thumbnails_ && thumbnails_->busy(); }

 private:
  void load();
  /// Returns whether a search was ended with Enter.
  bool draw_filters();
  std::vector<std::size_t> matching_cards() const;
  std::optional<Example> draw_grid(const std::vector<std::size_t>& shown);

  RuntimeOptions options_;
  Wake wake_;
  std::optional<ThumbnailQueue> thumbnails_;
  std::vector<GalleryCard> cards_;
  std::vector<std::string> categories_{"All"};
  std::size_t category_ = 0;
  std::string query_;
};

}  // namespace argand::ui
