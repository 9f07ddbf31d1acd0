#pragma once

#include <string>
#include <vector>

namespace argand {

/// Files in shaders/, which are joined in this order.
using ShaderFiles = std::vector<std::string>;

class ShaderProgram {
 public:
  /// Needs a current OpenGL context. `constants` come before each stage's files. Throws Error if
  /// the files are missing or don't compile.
  ShaderProgram(const ShaderFiles& vertex, const ShaderFiles& fragment,
                const std::string& constants = {});
  ShaderProgram(const ShaderProgram&) = delete;
  ShaderProgram& operator=(const ShaderProgram&) = delete;
  ~ShaderProgram();

  void use() const;
  int uniform(const char* name) const;

 private:
  ShaderProgram();

  unsigned name_;
};

}  // namespace argand
