#include "render/thumbnails/thumbnail.hpp"

#include <algorithm>
#include <cstring>

#include "base/files.hpp"
#include "base/format.hpp"
#include "base/installation.hpp"
#include "compile/cache.hpp"
#include "numbers/array.hpp"
#include "render/colouring.hpp"
#include "render/look.hpp"
#include "render/thumbnails/array_picture.hpp"
#include "session/kernel_build.hpp"
#include "session/map_build.hpp"

namespace argand {
namespace {

constexpr int thumbnail_format = 1;
constexpr std::size_t thumbnail_pixels = std::size_t{thumbnail_width} * thumbnail_height;
constexpr Precision thumbnail_precision = Precision::float32;

std::string shaders_text() {
  std::string text;
  std::error_code ignored;
  for (const auto& file :
       std::filesystem::directory_iterator(installation().data / "shaders", ignored)) {
    if (file.path().extension() == ".glsl") text += read_file(file);
  }
  return text;
}

std::string thumbnail_key(const Sketch& sketch) {
  static const std::string shaders = shaders_text();
  return cache::key(formatted("thumbnail {}\n{}{}", thumbnail_format, shaders, sketch.text));
}

Colouring stated_colouring(const Sketch& sketch) {
  return colouring_named(sketch.colouring).value_or(Colouring::contours);
}

Image kernel_thumbnail(Runtime& runtime, const Sketch& sketch, const std::stop_token& stop) {
  KernelBuild build(runtime, sketch, thumbnail_precision, {}, stop);
  const std::stop_callback on_stop(stop, [&] { build.abandon(); });
  const Job job = build.prepare({});
  const Outcome outcome =
      build.value().run(job, {.seconds = runtime.options().timeout_seconds, .stop = stop});
  if (outcome.outputs.empty()) throw Error("no buffer has output = true");
  const Array& result = std::ranges::max_element(outcome.outputs, {}, [](const NamedArray& output) {
                          return output.array.bytes.size();
                        })->array;
  if (result.shape.size() == 2) return picture_of_matrix(result, stated_colouring(sketch));
  if (count_elements(result.shape) > 1) return picture_of_sequence(result);
  return picture_of_reduction(job.plan.buffers.front().array, result[0]);
}

}  // namespace

Array sample_map(Runtime& runtime, const Sketch& sketch, const Grid& grid,
                 const std::stop_token& stop) {
  MapBuild build(runtime, sketch, thumbnail_precision, stop);
  const std::stop_callback on_stop(stop, [&] { build.abandon(); });
  const Limits limits{runtime.options().timeout_seconds, true, stop};
  return build.value().evaluate(grid.inputs(build.precision()), {}, limits);
}

Image render_thumbnail(Runtime& runtime, const Sketch& sketch, const std::stop_token& stop) {
  const Grid grid{sketch.view.value_or(View{}), thumbnail_width, thumbnail_height};
  Image image = sketch.kernels ? kernel_thumbnail(runtime, sketch, stop)
                               : colour_values(sample_map(runtime, sketch, grid, stop),
                                               stated_colouring(sketch));
  std::string bytes(image.pixels.size() * sizeof(Rgb), '\0');
  std::memcpy(bytes.data(), image.pixels.data(), bytes.size());
  cache::write(thumbnail_key(sketch), bytes);
  return image;
}

std::optional<Image> cached_thumbnail(const Sketch& sketch) {
  const std::optional<std::string> bytes = cache::read(thumbnail_key(sketch));
  if (!bytes || bytes->size() != thumbnail_pixels * sizeof(Rgb)) return std::nullopt;
  Image image{thumbnail_width, thumbnail_height, std::vector<Rgb>(thumbnail_pixels)};
  std::memcpy(static_cast<void*>(image.pixels.data()), bytes->data(), bytes->size());
  return image;
}

}  // namespace argand
