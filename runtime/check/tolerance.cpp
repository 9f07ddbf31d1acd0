#include "check/tolerance.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "check/ulp.hpp"

namespace argand {
namespace {

/// An error of this many tolerances is a mistake, and can't be taken for rounding.
constexpr double clear_failure = 100;
constexpr double beyond_any_tolerance = std::numeric_limits<double>::infinity();

struct Deviation {
  double distance = 0;
  double allowed = 0;
  std::string_view flaw;  ///< If the value is wrong in kind.

  double share() const {
    if (!flaw.empty()) return beyond_any_tolerance;
    return distance == 0 ? 0 : distance / allowed;
  }
};

bool is_judged(Point expected, const Tolerance& tolerance) {
  if (tolerance.within) {
    const double modulus = std::hypot(expected.re, expected.im);
    return modulus >= tolerance.within->low && modulus <= tolerance.within->high;
  }
  return is_finite(expected) || tolerance.non_finite != Tolerance::NonFinite::skip;
}

Deviation deviation_of(Point actual, Point expected, const Tolerance& tolerance,
                       Precision precision, double largest) {
  if (is_finite(actual) != is_finite(expected)) {
    return {.flaw = is_finite(actual) ? "it should not be finite" : "it should be finite"};
  }
  if (!is_finite(expected) && tolerance.non_finite != Tolerance::NonFinite::exact) return {};
  const auto allowed_at = [&](double size) {
    return std::max(tolerance.ulps * last_place(size, precision), tolerance.absolute);
  };
  const auto of_part = [&](double got, double wanted) -> Deviation {
    if (!std::isfinite(got) || !std::isfinite(wanted)) {
      const bool is_same = got == wanted || (std::isnan(got) && std::isnan(wanted));
      return {.flaw = is_same ? "" : "its infinities and NaNs are not the expected ones"};
    }
    return {std::abs(got - wanted), allowed_at(wanted)};
  };
  Deviation deviation;
  if (tolerance.unit == Tolerance::Unit::componentwise || !is_finite(expected)) {
    deviation = std::ranges::max(of_part(actual.re, expected.re), of_part(actual.im, expected.im),
                                 {}, &Deviation::share);
  } else {
    const bool is_scaled = tolerance.unit == Tolerance::Unit::scaled;
    deviation = {distance_between(actual, expected),
                 allowed_at(is_scaled ? largest : larger_part(expected))};
  }
  const auto has_wrong_sign = [](double got, double wanted) {
    return wanted == 0 && std::signbit(got) != std::signbit(wanted);
  };
  if (tolerance.signed_zeros && deviation.share() <= 1 &&
      (has_wrong_sign(actual.re, expected.re) || has_wrong_sign(actual.im, expected.im))) {
    deviation.flaw = "a zero has the wrong sign";
  }
  return deviation;
}

std::string reason_for(const Deviation& deviation) {
  if (!deviation.flaw.empty()) return std::string(deviation.flaw);
  if (deviation.allowed == 0) return "it must be exact";
  return formatted("it is off by {:.3g}, where {:.3g} is allowed", deviation.distance,
                   deviation.allowed);
}

}  // namespace

Tally hold_to(const Tolerance& stated, const Array& actual, const Array& expected) {
  const Tolerance tolerance = expected.type.is_integer() ? Tolerance{} : stated;
  const Precision precision = expected.precision();
  const double largest = largest_of(expected);
  Tally tally;
  Deviation example;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (!is_judged(expected[i], tolerance)) continue;
    const Deviation deviation =
        deviation_of(round_to(precision, actual[i]), expected[i], tolerance, precision, largest);
    const double share = deviation.share();
    if (std::isfinite(share)) tally.tolerance_used = std::max(tally.tolerance_used, share);
    ++(share <= 1 ? tally.agreeing : tally.differing);
    if (share <= 1 || example.share() >= clear_failure || share <= example.share()) continue;
    example = deviation;
    tally.example = i;
  }
  if (tally.example) tally.flaw = reason_for(example);
  return tally;
}

}  // namespace argand
