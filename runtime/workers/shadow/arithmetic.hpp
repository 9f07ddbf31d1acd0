// Shadows through the instructions that compute with floats. Each first tries the whole warp in
// double-double, and then takes the lanes that are left one at a time, in binary128.
#pragma once

#include "workers/shadow/courses.hpp"
#include "workers/shadow/records.hpp"

namespace argand::shadow {

void follow_arithmetic(const Followed& now);
/// Between floats of any width, and integers.
void follow_conversion(const Followed& now, Courses& courses);
void follow_comparison(const Followed& now, Courses& courses);

/// Once any of the first two has run, in a run that is traced: gives its nodes their values.
void record_values(const Followed& now);

}  // namespace argand::shadow
