#pragma once

#include "check/judge.hpp"

namespace argand {

// Tolerances for an exported test, which runs later on another processor.

/// The tolerance at a point where the reference can't judge.
constexpr double unjudged = std::numeric_limits<double>::infinity();

/// For a map: the ULP allowed at each input of the sample. `values` are the sketch's there.
std::vector<double> travelling_ulps(Opinions& own, const Sample& sample, const Points& values);

/// For a kernel's output, in the last place of the reference's largest element. `widest` is the
/// largest distance that the yardstick allowed here.
double travelling_ulps(const Array& reference, double widest);

}  // namespace argand
