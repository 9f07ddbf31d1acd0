#include "render/files/save_picture.hpp"

#include <algorithm>
#include <future>

#include "numbers/files/npy.hpp"
#include "render/colouring.hpp"
#include "render/files/png_stream.hpp"

namespace argand {
namespace {

/// Calls `work(first, count)` for strips that cover the rows in order.
template <class Work>
void for_each_strip(int width, int height, const SaveControl& control, Work work) {
  const auto rows = static_cast<int>(std::max<std::size_t>(1, control.strip_points / width));
  for (int first = 0; first < height; first += rows) {
    const int count = std::min(rows, height - first);
    work(first, count);
    control.on_progress(1.0 * (first + count) / height);
    if (control.stop.stop_requested()) throw Cancelled();
  }
}

Array evaluate_rows(Opinion& opinion, const Inputs& inputs, int first, int count,
                    const Arguments& arguments, const SaveControl& control) {
  return opinion.evaluate(inputs.slice(first * inputs.width(), count * inputs.width()), arguments,
                          {control.timeout_seconds, true, control.stop});
}

Image rows_of(const Image& image, int first, int count) {
  const auto rows = std::span(image.pixels).subspan(first * image.width, count * image.width);
  return {image.width, static_cast<std::size_t>(count), {rows.begin(), rows.end()}};
}

void write_figure(const std::filesystem::path& path, const Figure& figure,
                  const Figure::PlotRows& plot_rows, const Recipe& recipe,
                  const SaveControl& control) {
  PngStream png(path, figure.width(), figure.height(), encode_recipe(recipe));
  // One strip is compressed while the next is computed.
  std::future<void> written;
  for_each_strip(figure.width(), figure.height(), control, [&](int first, int count) {
    Image strip = figure.strip(first, count, plot_rows);
    if (written.valid()) written.get();
    written =
        std::async(std::launch::async, [&png, strip = std::move(strip)] { png.write(strip); });
  });
  written.get();
  png.finish();
}

}  // namespace

void save_png(const std::filesystem::path& path, const Figure& figure, Opinion& opinion,
              const Recipe& recipe, const SaveControl& control) {
  const Inputs inputs = figure.plot().inputs(opinion.precision());
  const auto plot_rows = [&](int first, int count) {
    // A pixel's colour depends on its neighbours, so a strip needs a few rows of the next.
    const int from = std::max<int>(0, first - colouring_halo);
    const int to = std::min<int>(figure.plot().height, first + count + colouring_halo);
    const Array field = evaluate_rows(opinion, inputs, from, to - from, recipe.arguments, control);
    return rows_of(colour_values(field, recipe.colouring, from), first - from, count);
  };
  write_figure(path, figure, plot_rows, recipe, control);
}

void save_png(const std::filesystem::path& path, const Figure& figure, const Image& plot,
              const Recipe& recipe) {
  write_figure(path, figure, [&](int first, int count) { return rows_of(plot, first, count); },
               recipe, {});
}

void save_png(const std::filesystem::path& path, const Image& plot, const Recipe& recipe) {
  const Grid grid{recipe.view, static_cast<int>(plot.width), static_cast<int>(plot.height)};
  save_png(path, Figure(grid, recipe.precision, {}, {}), plot, recipe);
}

void save_npy(const std::filesystem::path& path, const Grid& grid, Opinion& opinion,
              const Arguments& arguments, const SaveControl& control) {
  const Inputs inputs = grid.inputs(opinion.precision());
  DraftFile file(path);
  // With no bytes, an array encodes to its header.
  file.write(
      encode_npy({{ScalarKind::complex, opinion.precision()}, {inputs.height(), inputs.width()}}));
  for_each_strip(grid.width, grid.height, control, [&](int first, int count) {
    const Array field = evaluate_rows(opinion, inputs, first, count, arguments, control);
    file.write({reinterpret_cast<const char*>(field.bytes.data()), field.bytes.size()});
  });
  file.commit();
}

}  // namespace argand
