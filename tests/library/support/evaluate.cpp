#include "evaluate.hpp"

#include <sstream>
#include <stdexcept>

namespace library_test {

argand::complex<float> evaluate(function f, const arguments<float>& at) {
  return evaluate_inline(f, at.z, at.w);
}

argand::complex<double> evaluate(function f, const arguments<double>& at) {
  return evaluate_inline(f, at.z, at.w);
}

#define ARGAND_VALUE(name, expression) function::name,
#define ARGAND_NAME(name, expression) #name,

std::vector<function> bounded_functions() { return {ARGAND_FUNCTIONS(ARGAND_VALUE)}; }

std::vector<function> whole_catalogue() {
  return {ARGAND_FUNCTIONS(ARGAND_VALUE) ARGAND_EXPRESSIONS(ARGAND_VALUE)};
}

std::string name_of(function f) {
  static const std::vector<const char*> names{ARGAND_FUNCTIONS(ARGAND_NAME)
                                                  ARGAND_EXPRESSIONS(ARGAND_NAME)};
  return names.at(static_cast<std::size_t>(f));
}

function function_named(std::string_view name) {
  for (const function f : whole_catalogue()) {
    if (name_of(f) == name) return f;
  }
  throw std::invalid_argument("the library has no function named " + std::string(name));
}

std::ostream& operator<<(std::ostream& out, function f) { return out << name_of(f); }

std::string describe(argand::complex<double> z) {
  std::ostringstream text;
  text << std::hexfloat << z;
  return text.str();
}

}  // namespace library_test
