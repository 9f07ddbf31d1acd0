#include "render/files/chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "render/files/lettering.hpp"

namespace argand {
namespace {

constexpr int chart_width = 600;
constexpr int chart_text = 16;
constexpr int plot_left = 84;
constexpr int plot_right = chart_width - 24;
constexpr int plot_top = 4 * chart_text;
constexpr int plot_bottom = plot_top + 320;

constexpr Rgb chart_ink{32, 34, 40};
constexpr Rgb chart_rule{222, 224, 230};
/// Okabe and Ito's, which colour-blind readers can tell apart.
constexpr std::array<Rgb, 6> line_colours{
    {{0, 114, 178}, {213, 94, 0}, {0, 158, 115}, {204, 121, 167}, {230, 159, 0}, {86, 180, 233}}};

class Canvas {
 public:
  Canvas(std::size_t width, std::size_t height)
      : image{width, height, std::vector<Rgb>(width * height, {255, 255, 255})} {}

  /// `align` is 0 to start at x, 0.5 to centre on it and 1 to end there. Returns the width.
  int write(std::string_view words, double x, double top, double align = 0,
            Rgb colour = chart_ink) {
    const Stencil text = lettering_.set(words);
    for (int i = 0; i < text.width * text.height; ++i) {
      blend(static_cast<int>(x - align * text.width) + i % text.width,
            static_cast<int>(top) + i / text.width, colour, text.cover[i] / 255.0);
    }
    return text.width;
  }

  int width_of(std::string_view words) const { return lettering_.set(words).width; }

  /// With round ends, so that one of no length is a dot.
  void stroke(double x0, double y0, double x1, double y1, double radius, Rgb colour) {
    const double squared_length = std::max(std::pow(x1 - x0, 2) + std::pow(y1 - y0, 2), 1e-9);
    for (auto y = static_cast<int>(std::min(y0, y1) - radius - 1);
         y <= std::max(y0, y1) + radius + 1; ++y) {
      for (auto x = static_cast<int>(std::min(x0, x1) - radius - 1);
           x <= std::max(x0, x1) + radius + 1; ++x) {
        const double along =
            std::clamp(((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / squared_length, 0.0, 1.0);
        const double away = std::hypot(x - std::lerp(x0, x1, along), y - std::lerp(y0, y1, along));
        blend(x, y, colour, std::clamp(radius + 0.5 - away, 0.0, 1.0));
      }
    }
  }

  Image image;

 private:
  void blend(int x, int y, Rgb colour, double cover) {
    if (x < 0 || y < 0 || std::cmp_greater_equal(x, image.width) ||
        std::cmp_greater_equal(y, image.height))
      return;
    Rgb& pixel = image.pixels[y * image.width + x];
    for (const auto part : {&Rgb::red, &Rgb::green, &Rgb::blue})
      pixel.*part = static_cast<std::uint8_t>(std::lerp(pixel.*part, colour.*part, cover));
  }

  Lettering lettering_{chart_text};
};

/// The rules of a scale that holds the chart's values, from the lowest. Empty if it has none.
std::vector<double> scale_for(const Chart& chart) {
  std::vector<double> values;
  for (const auto& line : chart.lines) {
    for (const std::optional<double>& value : line) {
      if (value) values.push_back(std::clamp(*value, chart.floor, 1e300));
    }
  }
  if (values.empty()) return {};
  const auto [low, high] = std::ranges::minmax(values);
  const double decades = std::log10(high) - std::log10(low);
  const std::vector<double> factors = decades < 2.5 ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0};
  std::vector<double> rules;
  for (auto power = static_cast<int>(std::floor(std::log10(low)));
       rules.size() < 2 || rules.back() < high; power += 1 + static_cast<int>(decades / 10)) {
    for (const double factor : factors) {
      const double rule = factor * std::pow(10.0, power);
      if (rule <= low) rules.clear();
      if (rules.size() < 2 || rules.back() < high) rules.push_back(std::min(rule, 1e308));
    }
  }
  return rules;
}

void draw_chart(Canvas& canvas, const ChartPage& page, const Chart& chart, double left) {
  const double middle = left + (plot_left + plot_right) / 2.0;
  const double step = (plot_right - plot_left) / static_cast<double>(page.places.size());
  const auto x_of = [&](std::size_t place) {
    return left + plot_left + step * (static_cast<double>(place) + 0.5);
  };
  canvas.write(chart.title, middle, plot_top - 1.75 * chart_text, 0.5);
  canvas.write(page.axis, middle, plot_bottom + 2 * chart_text, 0.5);
  double free_from = 0;
  for (std::size_t place = 0; place < page.places.size(); ++place) {
    const double half = canvas.width_of(page.places[place]) / 2.0;
    if (x_of(place) - half < free_from) continue;
    canvas.write(page.places[place], x_of(place), plot_bottom + 0.6 * chart_text, 0.5);
    free_from = x_of(place) + half + chart_text / 2.0;
  }

  const std::vector<double> rules = scale_for(chart);
  if (rules.empty()) {
    canvas.write("not measured", middle, (plot_top + plot_bottom) / 2.0, 0.5);
    return;
  }
  const auto y_of = [&](double value) {
    const double above =
        std::log(std::clamp(value, rules.front(), rules.back())) - std::log(rules.front());
    return std::lerp(plot_bottom, plot_top,
                     above / (std::log(rules.back()) - std::log(rules.front())));
  };
  for (const double rule : rules) {
    const double y = std::round(y_of(rule));
    canvas.stroke(left + plot_left, y, left + plot_right, y, 0.5, chart_rule);
    canvas.write(chart.format(rule), left + plot_left - 8, y - chart_text / 2.0, 1);
  }
  for (std::size_t i = 0; i < chart.lines.size(); ++i) {
    const auto& line = chart.lines[i];
    const Rgb colour = line_colours.at(i % line_colours.size());
    // Later lines are thinner, so that equal ones all show.
    const double dot = std::max(5.5 - 1.5 * static_cast<double>(i), 2.5);
    for (std::size_t place = 0; place < line.size(); ++place) {
      if (!line[place]) continue;
      const double y = y_of(*line[place]);
      canvas.stroke(x_of(place), y, x_of(place), y, dot, colour);
      if (place > 0 && line[place - 1])
        canvas.stroke(x_of(place - 1), y_of(*line[place - 1]), x_of(place), y, dot / 4, colour);
    }
  }
}

}  // namespace

Image draw_charts(const ChartPage& page) {
  Canvas canvas(chart_width * page.charts.size(), plot_bottom + 6 * chart_text);
  canvas.write(page.caption, chart_text, chart_text / 2.0);
  for (std::size_t i = 0; i < page.charts.size(); ++i)
    draw_chart(canvas, page, page.charts[i], static_cast<double>(i * chart_width));
  double x = plot_left;
  const double y = plot_bottom + 4.5 * chart_text;
  for (std::size_t i = 0; i < page.names.size(); ++i) {
    canvas.stroke(x, y, x + chart_text, y, 2, line_colours.at(i % line_colours.size()));
    x += 3.5 * chart_text + canvas.write(page.names[i], x + 1.5 * chart_text, y - chart_text / 2.0);
  }
  return std::move(canvas.image);
}

}  // namespace argand
