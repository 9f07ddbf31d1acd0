#pragma once

#include <string>

#include "check/timing.hpp"
#include "check/ulp.hpp"

/// Measurements as the window and the command line both print them.
namespace argand {

/// Three digits, in µs, ms or s.
std::string format_duration(double milliseconds);
/// The median, plus or minus half the spread.
std::string format_timing(const Timing& timing);
/// Such as "41.2 G/s".
std::string format_rate(double per_second);
/// Such as "812 GB/s".
std::string format_bandwidth(double bytes_per_second);

std::string_view measure_name(Measure measure);

std::string format_ulps(double ulps);
/// With its unit, or what kind of point it is if it has no size.
std::string format_error(PointError error);

}  // namespace argand
