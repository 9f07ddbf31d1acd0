#pragma once

#include "base/format.hpp"
#include "support/harness.hpp"
#include "tools/course/check.hpp"

namespace argand {

constexpr std::string_view sine_manifest = R"(format = 1
title = "Sine"
[[check]]
name = "Own"
forbid = ["argand::sin"]
[[check]]
name = "Values"
advice = "Mind the sign."
points = [{ at = ["1+2i"] }, { re = [-3, 3], im = [-3, 3] }]
ulps = 32
)";

constexpr std::string_view library_sine = "complex f(complex z) { return sin(z); }";

inline std::string own_sine(std::string_view sign) {
  return formatted(
      "complex f(complex z) {{ const real x = real(z), y = imag(z);\n"
      "  return {{sin(x) * cosh(y), {}cos(x) * sinh(y)}}; }}",
      sign);
}

/// A pack in a scratch folder.
class ScratchPack {
 public:
  std::filesystem::path path() const { return scratch_.path(); }

  std::filesystem::path write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories((path() / name).parent_path());
    return scratch_.write(name, text);
  }

  std::filesystem::path add(const std::string& id, std::string_view manifest,
                            std::string_view solution = library_sine) const {
    write(id + "/lesson.md", "The task.");
    write(id + "/starter.cu", "complex f(complex z) { return z; }");
    write(id + "/solution.cu", solution);
    return write(id + "/lesson.toml", manifest).parent_path();
  }

 private:
  ScratchFolder scratch_;
};

inline std::string failed_check(const CheckReport& report) {
  return report.passed() ? "none" : report.first_failure()->name;
}

}  // namespace argand
