#include "render/shader_program.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include <array>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/installation.hpp"

namespace argand {
namespace {

void attach_shader(GLuint program, GLenum stage, const ShaderFiles& files,
                   const std::string& constants) {
  std::string source = "#version 330 core\n" + constants;
  for (const std::string& file : files) source += read_file(installation().data / "shaders" / file);
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  std::array<char, 2048> log{};
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  if (compiled == GL_FALSE)
    throw Error(formatted("the graphics driver can't compile {}: {}", files.back(), log.data()));
}

}  // namespace

ShaderProgram::ShaderProgram() : name_(glCreateProgram()) {}

// It delegates, so that the destructor runs if it throws.
ShaderProgram::ShaderProgram(const ShaderFiles& vertex, const ShaderFiles& fragment,
                             const std::string& constants)
    : ShaderProgram() {
  attach_shader(name_, GL_VERTEX_SHADER, vertex, constants);
  attach_shader(name_, GL_FRAGMENT_SHADER, fragment, constants);
  glLinkProgram(name_);
  GLint linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE)
    throw Error(formatted("the graphics driver can't link {}", fragment.back()));
}

ShaderProgram::~ShaderProgram() { glDeleteProgram(name_); }

void ShaderProgram::use() const { glUseProgram(name_); }

int ShaderProgram::uniform(const char* name) const { return glGetUniformLocation(name_, name); }

}  // namespace argand
