#pragma once

#include <cmath>

#include "check/ulp.hpp"

namespace argand {

// The figures behind every tolerance that Argand chooses. docs/verdicts.md explains their use.

/// A few library calls in a row, each good to a few ULP, on either side.
constexpr double usual_limit_ulps = 16;

/// A handful of probes sees less than the worst that rounding can do.
constexpr double doubt_margin = 16;

/// An exported test runs on another processor, which rounds in other places.
constexpr double travel_margin = 4;

/// The most that the reference's own doubt can excuse: enough to keep about two thirds of the
/// digits. A larger error may be rounding too, but is no evidence that the code is right.
inline double most_excused_ulps(Precision precision) {
  return doubt_margin * std::pow(last_place(1, precision), -0.25);
}

}  // namespace argand
