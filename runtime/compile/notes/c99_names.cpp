#include "compile/notes/c99_names.hpp"

#include "base/text.hpp"

namespace argand {

std::optional<C99Function> c99_function(std::string_view name) {
  if (is_one_of(name, "CMPLX CMPLXF CMPLXL")) return C99Function{"complex"};
  if (is_one_of(name, "conj conjf conjl")) return C99Function{"conj"};
  if (!name.starts_with('c')) return std::nullopt;
  name.remove_prefix(1);
  if (name != "real" && (name.ends_with('f') || name.ends_with('l'))) name.remove_suffix(1);
  if (is_one_of(name, "real imag abs arg")) return C99Function{name, true};
  if (is_one_of(name,
                "sqrt exp log log10 pow proj sin cos tan asin acos atan sinh cosh tanh asinh "
                "acosh atanh")) {
    return C99Function{name};
  }
  return std::nullopt;
}

bool is_imaginary_unit(std::string_view name) {
  return is_one_of(name, "I _Complex_I _Imaginary_I");
}

}  // namespace argand
