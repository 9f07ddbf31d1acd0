#include "render/scene/scene_painter.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include <utility>
#include <vector>

#include "render/scene/live_sphere.hpp"

namespace argand {
namespace {

/// OpenGL 3.3 promises this many.
constexpr int samples_per_pixel = 4;
/// Coarser levels would mix the sphere's two charts.
constexpr int coarsest_mipmap = 3;

void set_pair(const ShaderProgram& program, const char* name, double x, double y) {
  glUniform2f(program.uniform(name), static_cast<float>(x), static_cast<float>(y));
}

std::array<float, 4> transparent(Rgb colour) {
  const auto share = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
  return {share(colour.red), share(colour.green), share(colour.blue), 0};
}

}  // namespace

ScenePainter::ScenePainter() {
  glGenVertexArrays(1, &vertex_array_);
  glGenFramebuffers(1, &framebuffer_);
  glGenFramebuffers(1, &sampled_framebuffer_);
  glGenRenderbuffers(2, sample_buffers_.data());
}

ScenePainter::~ScenePainter() {
  glDeleteRenderbuffers(2, sample_buffers_.data());
  glDeleteFramebuffers(1, &sampled_framebuffer_);
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteVertexArrays(1, &vertex_array_);
}

void ScenePainter::load_colours(Painter& painter, const Array& field, Colouring colouring) {
  painter.paint(field, colours_, colouring);
  glBindTexture(GL_TEXTURE_2D, colours_.name());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, coarsest_mipmap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glGenerateMipmap(GL_TEXTURE_2D);
}

void ScenePainter::load_heights(const Relief& relief) {
  heights_.bind_for(relief.columns(), relief.rows(), GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, relief.columns(), relief.rows(), 0, GL_RED, GL_FLOAT,
               relief.heights().data());
}

void ScenePainter::begin(const ShaderProgram& program, const Shot& shot) {
  if (picture_.bind_for(shot.width, shot.height, GL_LINEAR)) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, shot.width, shot.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture_.name(), 0);
  glViewport(0, 0, shot.width, shot.height);
  glBindVertexArray(vertex_array_);
  glBindTexture(GL_TEXTURE_2D, colours_.name());

  program.use();
  std::vector<float> axes;
  for (const Vector3 axis : {shot.camera.right(), shot.camera.up(), shot.camera.towards_eye()}) {
    for (const double part : {axis.x, axis.y, axis.z}) axes.push_back(static_cast<float>(part));
  }
  glUniformMatrix3fv(program.uniform("camera"), 1, GL_FALSE, axes.data());
  set_pair(program, "extent", shot.width / (2 * shot.pixels_per_unit),
           shot.height / (2 * shot.pixels_per_unit));
}

void ScenePainter::paint_sphere(const Shot& shot) {
  if (!sphere_)
    sphere_.emplace(ShaderFiles{"picture.vert"}, ShaderFiles{"scene.glsl", "sphere.frag"});
  begin(*sphere_, shot);
  set_pair(*sphere_, "size", shot.width, shot.height);
  glUniform1f(sphere_->uniform("chart_reach"), static_cast<float>(chart_reach));
  glUniform3fv(sphere_->uniform("background"), 1, transparent(shot.background).data());
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void ScenePainter::paint_surface(const Shot& shot, const Relief& relief) {
  if (!surface_) {
    surface_.emplace(ShaderFiles{"scene.glsl", "surface.vert"},
                     ShaderFiles{"scene.glsl", "surface.frag"});
  }
  begin(*surface_, shot);
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, heights_.name());
  glActiveTexture(GL_TEXTURE0);
  glUniform1i(surface_->uniform("heights"), 1);
  glUniform1f(surface_->uniform("stride"), static_cast<float>(relief.stride()));
  glUniform1f(surface_->uniform("perspective"), static_cast<float>(shot.camera.perspective));
  set_pair(*surface_, "corner", relief.corner().x, relief.corner().y);

  glBindFramebuffer(GL_FRAMEBUFFER, sampled_framebuffer_);
  if (const std::array size{shot.width, shot.height}; std::exchange(sampled_size_, size) != size) {
    const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
      glBindRenderbuffer(GL_RENDERBUFFER, buffer);
      glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples_per_pixel, format, shot.width,
                                       shot.height);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(sample_buffers_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(sample_buffers_[1], GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
  }
  constexpr float furthest = 1;
  glClearBufferfv(GL_COLOR, 0, transparent(shot.background).data());
  glClearBufferfv(GL_DEPTH, 0, &furthest);
  glEnable(GL_DEPTH_TEST);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * relief.columns(), relief.rows() - 1);
  glDisable(GL_DEPTH_TEST);

  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  glBlitFramebuffer(0, 0, shot.width, shot.height, 0, 0, shot.width, shot.height,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace argand
