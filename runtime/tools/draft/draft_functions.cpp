#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "numbers/functions.hpp"
#include "tools/draft/draft_code.hpp"
#include "tools/draft/draft_passes.hpp"

namespace argand {
namespace {

/// Functions of <cmath> and <complex> that a sketch has under the same name.
constexpr std::string_view same_names =
    ARGAND_REAL_NAMES "abs arg norm conj proj polar real imag fma ldexp frexp min max";
constexpr std::string_view names_kept_in_std = "numeric_limits isnan isinf isfinite signbit";

constexpr auto standard_numbers = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"pi", "M_PI"}, {"e", "M_E"}, {"sqrt2", "M_SQRT2"}, {"ln2", "M_LN2"}, {"ln10", "M_LN10"}});

class FunctionTranslator {
 public:
  FunctionTranslator(std::string text, Precision precision, bool is_c)
      : code_(std::move(text)), precision_(precision), is_c_(is_c) {
    find_complex_names();
  }

  std::string translate() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (code_.token(i).kind == TokenKind::number) translate_number(i);
      if (code_.token(i).kind != TokenKind::identifier || code_.is_member_or_qualified(i)) continue;
      if (at(i) == "std" && at(i + 1) == "::") {
        translate_standard_name(i);
      } else if (!code_.outline().global_names.contains(at(i))) {
        translate_name(i);
      }
    }
    return code_.edited();
  }

 private:
  std::string_view at(std::size_t i) const { return code_.at(i); }

  /// Names that are complex wherever they are declared.
  void find_complex_names() {
    std::set<std::string_view> types{"complex"};
    std::set<std::string_view> others;
    for (std::size_t i = 0; i + 1 < code_.size(); ++i) {
      const bool is_complex = types.contains(at(i));
      if (!is_complex && !code_.outline().is_declaration(i + 1)) continue;
      if (is_complex && at(i - 1) == "typedef") types.insert(at(i + 1));
      for (std::size_t name = i + 1; name < code_.size();) {
        while (is_one_of(at(name), "* const")) ++name;
        if (name >= code_.size() || code_.token(name).kind != TokenKind::identifier) break;
        // After a comma in a list of parameters comes a type.
        if (!is_one_of(at(name + 1), "= , ; ( ) [")) break;
        (is_complex ? complex_names_ : others).insert(at(name));
        name = code_.next_of(name, ", ; {");
        if (at(name++) != ",") break;
      }
    }
    for (const std::string_view name : others) complex_names_.erase(name);
  }

  /// Whether the expression is known to be complex: one of its terms is.
  bool is_complex(std::size_t first, std::size_t end) const {
    for (std::size_t i = first; i < end; ++i) {
      if (at(i) == "?") return false;
    }
    for (std::size_t i = first; i < end; ++i) {
      const auto function = c99_function(at(i));
      if ((function && !function->returns_real && at(i + 1) == "(") || is_imaginary_unit(at(i)) ||
          complex_names_.contains(at(i))) {
        return true;
      }
      const bool is_call = code_.token(i).kind == TokenKind::identifier && at(i + 1) == "(";
      if (is_call || at(i + 1) == "[") i = code_.outline().partner(i + 1);
    }
    return false;
  }

  void translate_number(std::size_t i) {
    std::string number(at(i));
    const std::size_t unit = number.find_first_of("ijIJ");
    if (unit == std::string::npos || contains(number, "_")) return;
    number.erase(unit, 1);
    // C++ also has 2if and 2il, whose suffixes an integer can't take.
    if (number.find_first_of(".eE") == std::string::npos) {
      number.erase(std::min(number.find_first_of("fl"), number.size()));
    }
    code_.replace(i, i, formatted("complex(0, {})", number));
  }

  void translate_standard_name(std::size_t i) {
    const std::string_view name = at(i + 2);
    if (name == "numbers") {
      const auto* found = std::ranges::find(standard_numbers, at(i + 4),
                                            &decltype(standard_numbers)::value_type::first);
      if (found != standard_numbers.end()) {
        code_.replace(i, i + 4, std::string(found->second));
        return;
      }
    }
    if (is_one_of(name, same_names) || is_one_of(name, "complex size_t") || name.ends_with("_t")) {
      code_.replace(i, i + 1, "");
    } else if (!is_one_of(name, names_kept_in_std)) {
      code_.mark(i, formatted("Device code has no std::{}.", name));
    }
  }

  void translate_name(std::size_t i) {
    const std::string_view word = at(i);
    if (is_imaginary_unit(word) && (is_c_ || word != "I")) {
      code_.replace(i, i, "complex(0, 1)");
      return;
    }
    if (!is_c_ && is_one_of(word, "vector array string valarray") && at(i + 1) == "<") {
      code_.mark(i, formatted("Device code has no std::{}.", word));
    }
    if (at(i + 1) != "(") return;
    const bool is_float = word.ends_with('f');
    const auto function = c99_function(word);
    if (!function) {
      const std::string_view stem = word.substr(0, word.size() - 1);
      const bool follows_real = is_float ? precision_ == Precision::float32 : word.ends_with('l');
      if (follows_real && is_one_of(stem, same_names)) code_.replace(i, i, std::string(stem));
      return;
    }
    if (is_float && precision_ == Precision::float64) {
      code_.mark(i, formatted("{} worked in float. This keeps all the digits.", word));
    }
    code_.replace(i, i, std::string(function->name));
    // C makes the argument complex, so that csqrt(-1.0) is i. Overloading would give sqrt's NaN.
    const std::size_t end = code_.next_of(i + 2, ",");
    if (is_c_ && function->name != "complex" && end > i + 2 && !is_complex(i + 2, end)) {
      code_.insert_after(i + 1, "complex(");
      code_.insert_after(end - 1, ")");
    }
  }

  DraftCode code_;
  Precision precision_;
  bool is_c_;
  std::set<std::string_view> complex_names_;
};

}  // namespace

std::string translate_functions(std::string text, Precision precision, bool is_c) {
  return FunctionTranslator(std::move(text), precision, is_c).translate();
}

}  // namespace argand
