#include "render/files/figure.hpp"

#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "base/format.hpp"
#include "render/colouring.hpp"
#include "render/ticks.hpp"

namespace argand {
namespace {

constexpr Rgb figure_paper{255, 255, 255};
constexpr Rgb figure_ink{32, 34, 40};
constexpr int smallest_text = 11;
constexpr int lines_in_a_side = 42;

/// Gives out stretches of a line, so that no two labels overlap.
class LabelRoom {
 public:
  bool claim(int from, int to) {
    const auto overlaps = [&](const auto& other) {
      return from < other.second && other.first < to;
    };
    if (std::ranges::any_of(taken_, overlaps)) return false;
    taken_.emplace_back(from, to);
    return true;
  }

 private:
  std::vector<std::pair<int, int>> taken_;
};

}  // namespace

Figure::Figure(const Grid& whole, Precision precision, Margins margins,
               const std::vector<LegendScale>& legend)
    : whole_(whole),
      plot_(whole),
      em_(std::max(smallest_text, std::min(whole.width, whole.height) / lines_in_a_side)) {
  if (!margins.any()) return;
  const auto require_room = [&](int side, int lines) {
    if (side >= lines * em_) return;
    throw Error(
        formatted("{}x{} has no room for axes or a legend. Make it larger, or leave them out.",
                  whole.width, whole.height));
  };
  const Lettering lettering(em_);
  const int legend_height = margins.legend ? 4 * em_ : 0;
  left_ = top_ = em_;
  plot_.width = whole.width - 2 * em_;
  plot_.height = whole.height - 2 * em_ - legend_height - (margins.axes ? em_ : 0);
  require_room(std::min(plot_.width, plot_.height), 4);
  // The labels decide the margin, which may change the ticks of a narrow picture.
  for (int pass = 0; margins.axes && pass < 2; ++pass) {
    for (const Tick& tick : axis_ticks(plot_, precision, false, 4 * em_))
      left_ = std::max(left_, lettering.set(tick.label).width + 3 * em_ / 2);
    plot_.width = whole.width - left_ - em_;
    require_room(plot_.width, 4);
  }
  if (margins.axes) {
    add_axis(lettering, precision, true);
    add_axis(lettering, precision, false);
  }
  if (margins.legend) {
    require_room(whole.width, 18);
    add_legend(lettering, legend, whole.height - legend_height);
  }
}

void Figure::add_box(Box box, Rgb colour) {
  marks_.push_back({box, [colour](int, int) { return colour; }});
}

void Figure::add_text(Stencil text, int left, int top) {
  const Box box{left, top, text.width, text.height};
  marks_.push_back({box, [text = std::move(text)](int x, int y) {
                      const int cover = text.cover[y * text.width + x];
                      const auto mix = [&](int ink) {
                        return static_cast<std::uint8_t>(255 - (255 - ink) * cover / 255);
                      };
                      return Rgb{mix(figure_ink.red), mix(figure_ink.green), mix(figure_ink.blue)};
                    }});
}

void Figure::add_axis(const Lettering& lettering, Precision precision, bool is_real) {
  const int rule = std::max(1, em_ / 14);
  const int reach = em_ / 3;
  const int bottom = top_ + plot_.height;
  for (const bool is_far : {false, true}) {
    add_box(is_real ? Box{left_ - rule, is_far ? bottom : top_ - rule, plot_.width + 2 * rule, rule}
                    : Box{is_far ? left_ + plot_.width : left_ - rule, top_, rule, plot_.height},
            figure_ink);
  }
  LabelRoom room;
  for (const Tick& tick : axis_ticks(plot_, precision, is_real, 4 * em_)) {
    const Pixel pixel = plot_.pixel_at({tick.coordinate, tick.coordinate});
    const double place = std::round(is_real ? pixel.x : pixel.y);
    const bool is_inside = place >= 0 && place <= (is_real ? plot_.width : plot_.height);
    if (!is_inside) continue;
    const int at = (is_real ? left_ : top_) + static_cast<int>(place);
    Stencil text = lettering.set(tick.label);
    const int length = is_real ? text.width : text.height;
    const int start = at - length / 2;
    if (start < 0 || start + length > (is_real ? width() : height()) ||
        !room.claim(start, start + length + em_ / 2))
      continue;
    if (is_real) {
      add_box({at - rule / 2, bottom, rule, reach}, figure_ink);
      add_text(std::move(text), start, bottom + em_ / 2);
    } else {
      const int left = left_ - em_ / 2 - text.width;
      add_box({left_ - reach, at - rule / 2, reach, rule}, figure_ink);
      add_text(std::move(text), left, start);
    }
  }
}

void Figure::add_legend(const Lettering& lettering, const std::vector<LegendScale>& legend,
                        int top) {
  const int bar_top = top + em_ * 9 / 8;
  const int bar_height = em_ * 7 / 8;
  const int swatch_width = 5 * em_ / 2;
  int left = std::min(left_, 4 * em_);
  const int room = width() - em_ - left - 2 * swatch_width;
  const int bar_width =
      std::min(room / std::max<int>(1, static_cast<int>(legend.size())) - em_, 20 * em_);
  for (const LegendScale& scale : legend) {
    add_text(lettering.set(scale.caption), left, top);
    std::vector<Rgb> colours(bar_width);
    for (int x = 0; x < bar_width; ++x)
      colours[x] = scale.colour_at((static_cast<float>(x) + 0.5F) / static_cast<float>(bar_width));
    marks_.push_back({{left, bar_top, bar_width, bar_height},
                      [colours = std::move(colours)](int x, int) { return colours[x]; }});
    LabelRoom labels;
    for (const LegendMark& mark : scale.marks) {
      Stencil text = lettering.set(mark.label);
      const int middle = static_cast<int>(mark.position * static_cast<float>(bar_width));
      const int start = std::max(0, std::min(middle - text.width / 2, bar_width - text.width));
      if (labels.claim(start, start + text.width + em_ / 4))
        add_text(std::move(text), left + start, bar_top + em_ * 9 / 8);
    }
    left += bar_width + em_;
  }
  for (const auto& [name, pattern] :
       {std::pair("NaN", &nan_mark), std::pair("inf", &infinity_mark)}) {
    add_text(lettering.set(name), left, top);
    marks_.push_back({{left, bar_top, 3 * em_ / 2, bar_height}, pattern});
    left += swatch_width;
  }
}

Image Figure::strip(int first, int count, const PlotRows& plot_rows) const {
  if (plot_ == whole_) return plot_rows(first, count);
  const auto columns = static_cast<std::size_t>(width());
  Image image{columns, static_cast<std::size_t>(count), std::vector(columns * count, figure_paper)};
  const auto pixel = [&](int x, int y) { return &image.pixels[(y - first) * columns + x]; };
  const int from = std::max(first, top_);
  const int to = std::min(first + count, top_ + plot_.height);
  if (from < to) {
    const Image rows = plot_rows(from - top_, to - from);
    for (int y = from; y < to; ++y)
      std::copy_n(&rows.pixels[(y - from) * rows.width], rows.width, pixel(left_, y));
  }
  for (const auto& [box, colour_at] : marks_) {
    for (int y = std::max(first, box.top); y < std::min(first + count, box.top + box.height); ++y) {
      for (int x = std::max(0, box.left); x < std::min(width(), box.left + box.width); ++x)
        *pixel(x, y) = colour_at(x - box.left, y - box.top);
    }
  }
  return image;
}

}  // namespace argand
