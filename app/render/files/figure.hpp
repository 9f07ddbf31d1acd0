#pragma once

#include <functional>
#include <vector>

#include "numbers/grid.hpp"
#include "render/files/lettering.hpp"
#include "render/image.hpp"
#include "render/legend_scales.hpp"

namespace argand {

/// What a PNG has besides the plot.
struct Margins {
  bool axes = false;
  bool legend = false;

  bool any() const { return axes || legend; }
  bool operator==(const Margins&) const = default;
};

/// The layout of a PNG: a plot, with axes and a legend on white around it. Text grows with the
/// picture. Any rows can be drawn apart from the rest.
class Figure {
 public:
  /// `whole` has the view, and the size of the file. Throws Error if the plot would have no room.
  Figure(const Grid& whole, Precision precision, Margins margins,
         const std::vector<LegendScale>& legend);

  int width() const { return whole_.width; }
  int height() const { return whole_.height; }
  const Grid& plot() const { return plot_; }

  /// Gives `count` rows of the plot, from `first`.
  using PlotRows = std::function<Image(int first, int count)>;
  Image strip(int first, int count, const PlotRows& plot_rows) const;

 private:
  struct Box {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
  };
  struct Mark {
    Box box;
    /// Takes a place within the box.
    std::function<Rgb(int x, int y)> colour_at;
  };

  void add_box(Box box, Rgb colour);
  void add_text(Stencil text, int left, int top);
  void add_axis(const Lettering& lettering, Precision precision, bool is_real);
  void add_legend(const Lettering& lettering, const std::vector<LegendScale>& legend, int top);

  Grid whole_;
  Grid plot_;
  int left_ = 0;
  int top_ = 0;
  int em_;
  std::vector<Mark> marks_;
};

}  // namespace argand
