#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "numbers/scalar.hpp"

namespace argand {

/// A decimal or hexadecimal real, `inf` or `nan`, in any locale. Fortran's D exponent is accepted.
std::optional<double> parse_real(std::string_view text);

/// Reads `1+2i`, `1 + 2I`, `1+2j`, `2*i`, `-i`, `3` or `(1, 2)`. Throws Error with the text in it.
Point parse_complex(std::string_view text);

/// The same, but empty where that throws.
std::optional<Point> try_parse_complex(std::string_view text);

/// The shortest text that reads back to the same value of that precision.
std::string format_real(double x, Precision precision);

/// As `parse_complex` reads it, with the sign of every zero.
std::string format_complex(Point z, Precision precision);

/// For display: at most `digits` significant digits in each part.
std::string format_complex(Point z, int digits);

/// C's hexadecimal form, with all of the precision's digits, so that two values line up.
std::string format_hex(double x, Precision precision);

}  // namespace argand
