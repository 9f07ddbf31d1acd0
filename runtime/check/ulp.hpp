#pragma once

#include "numbers/scalar.hpp"

namespace argand {

enum class Measure {
  normwise,       ///< The distance, in units of the last place of the larger component.
  per_component,  ///< The worse component, in units of its own last place.
};

struct PointError {
  enum class Kind {
    finite,
    mismatch,        ///< One side is NaN or infinite, and the other is not, or not in the same way.
    neither_finite,  ///< Nothing to measure.
  };

  Kind kind = Kind::finite;
  double ulps = 0;  ///< Always finite.

  bool is_mismatch() const { return kind == Kind::mismatch; }
  /// For ordering errors: a mismatch is worse than any other.
  double size() const { return is_mismatch() ? std::numeric_limits<double>::infinity() : ulps; }
};

/// The spacing of the precision's values at `x`.
double last_place(double x, Precision precision);

/// The error at which half of the digits are gone.
inline double half_digits_ulp(Precision precision) {
  return 1 / std::sqrt(last_place(1, precision));
}

/// `residual` refines `reference` as in Array.
PointError error_of(Point value, Point reference, Point residual, Precision precision,
                    Measure measure);

}  // namespace argand
