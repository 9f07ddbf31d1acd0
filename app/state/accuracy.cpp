#include "state/accuracy.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/format.hpp"

namespace argand {

Accuracy accuracy_of(const ErrorSummary& summary, Precision precision, bool against_truth) {
  using Grade = Accuracy::Grade;
  // With fewer, a colour can change.
  constexpr int fewest_digits = 3;
  // Below this, the points that are off are usually those beside a zero or a cut.
  constexpr double most_percent_in_doubt = 5;

  const std::size_t points = summary.measured + summary.mismatches;
  if (points == 0) return {Grade::unknown, "No finite values to check"};
  const double last_place = precision == Precision::float32
                                ? std::numeric_limits<float>::epsilon()
                                : std::numeric_limits<double>::epsilon();
  const double digits = std::floor(-std::log10(std::max(summary.max_ulp, 0.5) * last_place));
  if (summary.mismatches == 0 && digits >= fewest_digits) {
    return {Grade::right, formatted("{} to {} digits", against_truth ? "Right" : "Agrees",
                                    static_cast<int>(digits))};
  }
  const std::size_t off = summary.histogram.back() + summary.mismatches;
  const double percent = 100.0 * static_cast<double>(off) / static_cast<double>(points);
  const std::string where = percent >= 1 ? formatted("{}% of points", static_cast<int>(percent))
                                         : formatted("{} point{}", off, off == 1 ? "" : "s");
  return {percent < most_percent_in_doubt ? Grade::doubtful : Grade::wrong,
          formatted("{} at {}", against_truth ? "Off" : "Differs", where)};
}

}  // namespace argand
