#include "numbers/number_text.hpp"

#include <algorithm>
#include <clocale>
#include <cmath>
#include <cstdlib>

#include "base/errors.hpp"
#include "base/format.hpp"
#include "base/lookalikes.hpp"
#include "base/text.hpp"

namespace argand {
namespace {

/// Takes a real from the front of `text`, which is in lower case.
std::optional<double> take_real(std::string_view& text) {
  static const locale_t c_locale =
      ::newlocale(LC_ALL_MASK, "C", nullptr);  // NOLINT(misc-misplaced-const)
  std::string digits(text);
  const std::size_t start = std::min(digits.find_first_not_of("+-"), digits.size());
  const std::size_t letter = digits.find_first_not_of("0123456789.", start);
  if (letter != std::string::npos && digits[letter] == 'd') digits[letter] = 'e';
  char* end = nullptr;
  const double value = ::strtod_l(digits.c_str(), &end, c_locale);
  if (end == digits.c_str()) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - digits.c_str()));
  return value;
}

bool take(std::string_view& text, std::string_view characters) {
  text = trim(text);
  if (text.empty() || characters.find(text.front()) == std::string_view::npos) return false;
  text = trim(text.substr(1));
  return true;
}

struct Term {
  double value;
  bool imaginary;
};

std::optional<Term> take_term(std::string_view& text) {
  const bool negative = trim(text).starts_with('-');
  take(text, "+-");
  if (text.starts_with('+') || text.starts_with('-')) return std::nullopt;
  std::optional<double> size = take_real(text);
  bool imaginary = false;
  if (size) {
    const bool times = take(text, "*");
    imaginary = take(text, "ij");
    if (times && !imaginary) return std::nullopt;
  } else if (take(text, "ij")) {
    imaginary = true;
    size = take(text, "*") ? take_real(text) : 1.0;
  }
  if (!size) return std::nullopt;
  return Term{negative ? -*size : *size, imaginary};
}

std::optional<Point> parse_sum(std::string_view text) {
  const std::optional<Term> first = take_term(text);
  if (!first) return std::nullopt;
  if (text.empty()) return first->imaginary ? Point{0, first->value} : Point{first->value, 0};
  if (!text.starts_with('+') && !text.starts_with('-')) return std::nullopt;
  const std::optional<Term> second = take_term(text);
  if (!second || !text.empty() || second->imaginary == first->imaginary) return std::nullopt;
  return first->imaginary ? Point{second->value, first->value} : Point{first->value, second->value};
}

std::optional<Point> parse_any_form(std::string_view text) {
  if (!text.starts_with('(') || !text.ends_with(')')) return parse_sum(text);
  text = text.substr(1, text.size() - 2);
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return parse_sum(text);
  const std::optional<double> re = parse_real(text.substr(0, comma));
  const std::optional<double> im = parse_real(text.substr(comma + 1));
  if (!re || !im) return std::nullopt;
  return Point{*re, *im};
}

/// A minus sign and a no-break space can mean only one thing in a number.
std::string with_plain_signs(std::string_view text) {
  return replace_all(replace_all(std::string(text), "\u2212", "-"), "\u00A0", " ");
}

std::string normalised(std::string_view text) { return lower_case(trim(with_plain_signs(text))); }

bool shows_minus(double x) { return std::signbit(x) && !std::isnan(x); }

}  // namespace

std::optional<double> parse_real(std::string_view text) {
  const std::string plain = normalised(text);
  std::string_view rest = plain;
  const std::optional<double> value = take_real(rest);
  return rest.empty() ? value : std::nullopt;
}

std::optional<Point> try_parse_complex(std::string_view text) {
  return parse_any_form(normalised(text));
}

Point parse_complex(std::string_view text) {
  if (const std::optional<Point> z = try_parse_complex(text)) return *z;
  if (const std::optional<Lookalike> found = find_lookalike(with_plain_signs(text))) {
    throw Error(
        formatted("\"{}\" is not a complex number: it has {}. {}", text, found->name, found->cure));
  }
  throw Error(formatted("\"{}\" is not a complex number; write it as 1.5+2i or (1.5, 2)", text));
}

std::string format_real(double x, Precision precision) {
  if (std::isnan(x)) return "nan";
  return precision == Precision::float32 ? formatted("{}", static_cast<float>(x))
                                         : formatted("{}", x);
}

std::string format_complex(Point z, Precision precision) {
  return formatted("{}{}{}i", format_real(z.re, precision), shows_minus(z.im) ? '-' : '+',
                   format_real(std::abs(z.im), precision));
}

std::string format_complex(Point z, int digits) {
  return formatted("{:.{}g} {} {:.{}g}i", std::isnan(z.re) ? std::abs(z.re) : z.re, digits,
                   shows_minus(z.im) ? '-' : '+', std::abs(z.im), digits);
}

std::string format_hex(double x, Precision precision) {
  if (!std::isfinite(x)) return format_real(x, precision);
  return formatted("{}0x{:.{}a}", std::signbit(x) ? "-" : "", std::abs(x),
                   precision == Precision::float32 ? 6 : 13);
}

}  // namespace argand
