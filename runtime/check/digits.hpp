#pragma once

#include <cstddef>
#include <string>

#include "numbers/scalar.hpp"

namespace argand {

/// A number's text, with the run of digits that are wrong.
struct MarkedDigits {
  std::string text;
  std::size_t wrong_begin = 0;
  std::size_t wrong_end = 0;

  /// With the wrong digits in square brackets.
  std::string bracketed() const;
};

enum class Base { decimal, hex };

/// `truth` is correctly rounded. A digit is wrong if the error reaches half its place value, so
/// that 0.99999994 for 1 has only its last digits marked. The correctly rounded value has none.
MarkedDigits mark_digits(double value, double truth, Precision precision, Base base);

}  // namespace argand
