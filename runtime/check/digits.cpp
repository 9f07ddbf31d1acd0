#include "check/digits.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "numbers/number_text.hpp"

namespace argand {

std::string MarkedDigits::bracketed() const {
  if (wrong_begin == wrong_end) return text;
  return std::string(text).insert(wrong_end, "]").insert(wrong_begin, "[");
}

MarkedDigits mark_digits(double value, double truth, Precision precision, Base base) {
  const bool hex = base == Base::hex;
  MarkedDigits marked{hex || !std::isfinite(value)
                          ? format_hex(value, precision)
                          : formatted("{:.{}e}", value, facts_of(precision).decimal_digits - 1)};
  if (std::isnan(value) && std::isnan(truth)) return marked;
  if (value == truth && std::signbit(value) == std::signbit(truth)) return marked;
  if (!std::isfinite(value) || !std::isfinite(truth) || value == 0 ||
      std::signbit(value) != std::signbit(truth)) {
    marked.wrong_end = marked.text.size();
    return marked;
  }

  marked.wrong_end = marked.text.rfind(hex ? 'p' : 'e');
  const long double radix = hex ? 16 : 10;
  const long double error = std::abs(static_cast<long double>(value) - truth);
  long double place =
      std::pow(hex ? 2.0L : 10.0L, std::stoi(marked.text.substr(marked.wrong_end + 1)));
  marked.wrong_begin = marked.text.find('.') - 1;
  while (error < place / 2 && marked.wrong_begin + 1 < marked.wrong_end) {
    place /= radix;
    marked.wrong_begin += marked.text[marked.wrong_begin + 1] == '.' ? 2 : 1;
  }
  return marked;
}

}  // namespace argand
