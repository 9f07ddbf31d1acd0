#include "check/units.hpp"

#include <string>

#include "base/format.hpp"

namespace argand {
namespace {

std::string three_digits(double x) {
  if (x >= 99.95) return formatted("{:.0f}", x);
  return formatted("{:.{}f}", x, x >= 9.995 ? 1 : 2);
}

}  // namespace

std::string format_duration(double milliseconds) {
  if (milliseconds < 1) return three_digits(milliseconds * 1000) + " µs";
  if (milliseconds < 1000) return three_digits(milliseconds) + " ms";
  return three_digits(milliseconds / 1000) + " s";
}

std::string format_timing(const Timing& timing) {
  if (timing.samples == 1 || timing.median_ms == 0) return format_duration(timing.median_ms);
  return formatted("{} ± {:.1f}%", format_duration(timing.median_ms),
                   50 * timing.spread_ms / timing.median_ms);
}

std::string format_rate(double per_second) {
  if (per_second >= 1e9) return three_digits(per_second / 1e9) + " G/s";
  if (per_second >= 1e6) return three_digits(per_second / 1e6) + " M/s";
  return three_digits(per_second / 1e3) + " k/s";
}

std::string format_bandwidth(double bytes_per_second) {
  const double giga = bytes_per_second / 1e9;
  if (giga < 1) return formatted("{:.3g} MB/s", std::min(giga * 1000, 999.0));
  return giga < 100 ? formatted("{:.3g} GB/s", giga) : formatted("{:.0f} GB/s", giga);
}

std::string_view measure_name(Measure measure) {
  return measure == Measure::normwise ? "normwise" : "per component";
}

std::string format_ulps(double ulps) {
  return ulps < 1e5 ? three_digits(ulps) : formatted("{:.1e}", ulps);
}

std::string format_error(PointError error) {
  if (error.kind == PointError::Kind::mismatch) return "NaN or infinity that the other side lacks";
  if (error.kind == PointError::Kind::neither_finite) return "neither is finite";
  return format_ulps(error.ulps) + " ULP";
}

}  // namespace argand
