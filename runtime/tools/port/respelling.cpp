#include "tools/port/respelling.hpp"

#include <cmath>
#include <numbers>

#include "base/text.hpp"
#include "numbers/number_text.hpp"
#include "source/double_twins.hpp"
#include "source/outline.hpp"
#include "source/rewrite.hpp"

namespace argand::port {
namespace {

struct Spelling {
  std::string text;
  bool is_suspect = true;  ///< Unlike 0.5f, which loses nothing by itself.
};

/// The constant that `digits` is a rounding or a truncation of, if it has three decimals or more.
std::optional<double> known_constant(std::string_view digits, double value) {
  using namespace std::numbers;
  const std::size_t point = digits.find('.');
  if (point == std::string_view::npos || digits.find_first_of("eExX") != std::string_view::npos)
    return std::nullopt;
  const auto decimals = static_cast<double>(digits.size() - point - 1);
  if (decimals < 3) return std::nullopt;
  for (const double constant :
       {pi, 2 * pi, pi / 2, pi / 4, inv_pi, e, sqrt2, sqrt2 / 2, sqrt3, ln2, ln10}) {
    if (value != constant && std::abs(value - constant) < std::pow(10, -decimals)) return constant;
  }
  return std::nullopt;
}

std::optional<Spelling> double_literal(std::string_view text) {
  const std::optional<std::string> wide = without_float_suffix(text);
  if (wide) text = *wide;
  const std::optional<double> value = parse_real(text);
  if (!value) return std::nullopt;
  if (const auto constant = known_constant(text, *value))
    return Spelling{format_real(*constant, Precision::float64)};
  if (!wide) return std::nullopt;
  return Spelling{*wide, round_to(Precision::float32, *value) != *value};
}

template <class Respell>
Respelling respelt(const Sketch& sketch, Respell respell) {
  const Outline outline = outline_of(sketch.text);
  Respelling result{.sketch = sketch};
  std::vector<Rewrite::Edit> edits;
  bool has_suspect = false;
  for (const Token& token : outline.tokens) {
    if (outline.global_names.contains(token.text)) continue;
    const std::optional<Spelling> spelling = respell(token);
    if (!spelling) continue;
    if (edits.empty() || (spelling->is_suspect && !has_suspect)) {
      result.word = token.text;
      result.replacement = spelling->text;
      result.position = position_of(sketch.text, token.offset);
      has_suspect = spelling->is_suspect;
    }
    edits.push_back({token.offset, token.text.size(), spelling->text});
  }
  result.count = edits.size();
  result.sketch.text = Rewrite(sketch.text, std::move(edits)).text();
  return result;
}

}  // namespace

Respelling in_double(const Sketch& sketch) {
  return respelt(sketch, [](const Token& token) -> std::optional<Spelling> {
    if (token.kind == TokenKind::number) return double_literal(token.text);
    if (const std::optional<std::string> twin = double_twin(token.text)) return Spelling{*twin};
    return std::nullopt;
  });
}

Respelling without_fast_math(const Sketch& sketch) {
  Respelling result = respelt(sketch, [](const Token& token) -> std::optional<Spelling> {
    if (!is_one_of(token.text,
                   "__sinf __cosf __tanf __sincosf __expf __exp10f __logf __log2f "
                   "__log10f __powf __fdividef")) {
      return std::nullopt;
    }
    return Spelling{std::string(token.text.substr(2))};
  });
  result.sketch.switches.fast_math = result.sketch.switches.flush_to_zero = false;
  return result;
}

}  // namespace argand::port
