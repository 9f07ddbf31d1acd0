#pragma once

#include <cstdint>
#include <vector>

#include "tools/course/rubric.hpp"

namespace argand {

/// Rounded to the precision, and the same on every call.
std::vector<Point> points_of(const PointSet& set, Precision precision, std::uint64_t seed);

}  // namespace argand
