#pragma once

namespace argand::editor {

enum class Language { cuda, c, cpp, fortran_free, fortran_fixed };

constexpr bool is_fortran(Language language) {
  return language == Language::fortran_free || language == Language::fortran_fixed;
}

}  // namespace argand::editor
