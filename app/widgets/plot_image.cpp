#include "widgets/plot_image.hpp"

#include <utility>

namespace argand::ui {

bool PlotImage::show(Painter& painter, const SharedPicture& picture, Colouring colouring) {
  const bool same_colours = std::exchange(colouring_, colouring) == colouring;
  const bool is_new = picture != picture_ || errors_;
  if (!is_new && same_colours) return false;
  const bool same_function = same_colours && picture && picture_ &&
                             picture_->is_from(picture->build.lock()) &&
                             picture_->arguments == picture->arguments;
  if (!same_function || picture->stride == 1) {
    sharp_.grid.reset();
  } else if (newest_.stride == 1) {
    std::swap(newest_, sharp_);
  }
  picture_ = picture;
  errors_ = nullptr;
  newest_.grid.reset();
  if (!picture) return false;
  painter.paint(picture->field, newest_.texture, colouring);
  newest_.grid = picture->grid;
  newest_.stride = picture->stride;
  return is_new;
}

void PlotImage::show(Painter& painter, const std::shared_ptr<const LiveErrors>& errors) {
  if (std::exchange(errors_, errors) == errors) return;
  newest_.grid.reset();
  if (!errors) return;
  painter.paint(*errors, newest_.texture);
  newest_.grid = errors->grid;
  newest_.stride = errors->stride;
}

void PlotImage::draw(const PlotFrame& frame, ImU32 tint) const {
  newest_.draw(frame, tint);
  // Zoomed far in, the old picture is the coarser of the two.
  if (sharp_.grid && sharp_.grid->step().re < newest_.stride * frame.grid.step().re)
    sharp_.draw(frame, tint);
}

void PlotImage::Layer::draw(const PlotFrame& frame, ImU32 tint) const {
  if (!grid || grid->view.axes != frame.grid.view.axes) return;
  // Coordinates lose the difference between pixels in a deep zoom; an unmoved picture needs none.
  const auto to_screen = [&](int x, int y) {
    const Pixel pixel{static_cast<double>(x), static_cast<double>(y)};
    return frame.to_screen(*grid == frame.grid ? pixel
                                               : frame.grid.pixel_at(grid->coordinates_at(pixel)));
  };
  // Texel k is the sample at the centre of pixel k * stride.
  const auto to_texture = [&](int x, int y) {
    const auto along = [&](int place, int count) {
      return static_cast<float>(((place - 0.5) / stride + 0.5) / count);
    };
    return ImVec2(along(x, texture.width()), along(y, texture.height()));
  };
  ImGui::GetWindowDrawList()->AddImage(texture.name(), to_screen(0, 0),
                                       to_screen(grid->width, grid->height), to_texture(0, 0),
                                       to_texture(grid->width, grid->height), tint);
}

}  // namespace argand::ui
