#pragma once

#include <array>
#include <optional>

#include "render/painter.hpp"
#include "render/scene/relief.hpp"

namespace argand {

/// Everything but the data that decides a scene's pixels.
struct Shot {
  Camera camera;
  int width = 0;
  int height = 0;
  double pixels_per_unit = 1;
  Rgb background;  ///< It stays transparent, but edges blend towards it.

  bool operator==(const Shot&) const = default;
};

/// Draws the Riemann sphere or the modulus surface into a texture. All of it needs a current
/// OpenGL context, and may throw as ShaderProgram does.
class ScenePainter {
 public:
  ScenePainter();
  ScenePainter(const ScenePainter&) = delete;
  ScenePainter& operator=(const ScenePainter&) = delete;
  ~ScenePainter();

  /// The sphere's charts, or the surface's picture.
  void load_colours(Painter& painter, const Array& field, Colouring colouring);
  void load_heights(const Relief& relief);

  void paint_sphere(const Shot& shot);
  void paint_surface(const Shot& shot, const Relief& relief);

  /// Its first row is the bottom one.
  const Texture& picture() const { return picture_; }

 private:
  void begin(const ShaderProgram& program, const Shot& shot);

  std::optional<ShaderProgram> sphere_;
  std::optional<ShaderProgram> surface_;
  Texture colours_;
  Texture heights_;
  Texture picture_;
  unsigned vertex_array_ = 0;
  unsigned framebuffer_ = 0;
  /// The surface is drawn with several samples a pixel, which have colour and depth.
  unsigned sampled_framebuffer_ = 0;
  std::array<unsigned, 2> sample_buffers_{};
  std::array<int, 2> sampled_size_{};
};

}  // namespace argand
