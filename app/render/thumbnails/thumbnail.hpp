#pragma once

#include <optional>
#include <stop_token>

#include "numbers/array.hpp"
#include "numbers/grid.hpp"
#include "render/image.hpp"
#include "session/runtime.hpp"

namespace argand {

constexpr int thumbnail_width = 384;
constexpr int thumbnail_height = 240;

/// Builds a map sketch in float, and runs it once. Throws Error or Cancelled.
Array sample_map(Runtime& runtime, const Sketch& sketch, const Grid& grid,
                 const std::stop_token& stop);

/// Runs a map or kernel sketch, and leaves its picture in the cache. Throws Error or Cancelled.
Image render_thumbnail(Runtime& runtime, const Sketch& sketch, const std::stop_token& stop = {});

/// What `render_thumbnail` last gave for this text, with today's library and colourings.
std::optional<Image> cached_thumbnail(const Sketch& sketch);

}  // namespace argand
