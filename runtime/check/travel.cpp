#include "check/travel.hpp"

#include <algorithm>

#include "base/unavailable.hpp"
#include "check/allowances.hpp"
#include "check/yardstick.hpp"
#include "source/flushing.hpp"

namespace argand {
namespace {

/// The fast functions promise an absolute error of about 2^-21, not a relative one.
constexpr double least_fast_math_ulps = 4096;
/// Room for atomics, which a GPU orders in its own way.
constexpr double least_kernel_ulps = 256;

/// What the formula itself loses at each point, where there is a truth to tell. Without an
/// original, the test is for changes, and must pass on a formula that is unstable.
std::vector<double> own_losses(Opinions& own, const Sample& sample, const Points& values,
                               const std::vector<double>& tolerances) {
  std::vector<double> losses(values.size());
  const Precision precision = own.precision();
  Points truth;
  try {
    truth = sample.evaluate(own.truth(precision), sample.inputs);
  } catch (const Unavailable&) {
    return losses;
  }
  for (std::size_t i = 0; i < losses.size(); ++i) {
    const auto loss_of = [&](Point z) {
      return error_of(z, truth[i], {}, precision, Measure::normwise).size();
    };
    // A port's truth shares its mistakes, so its distance from an original excuses nothing.
    losses[i] =
        own.sketch().original
            ? std::min(loss_of(values[i]), std::max(half_digits_ulp(precision), tolerances[i]))
            : std::max(loss_of(values[i]), loss_of(sample.values[i]));
    if (!is_finite(sample.values[i]) && is_finite(truth[i])) losses[i] = unjudged;
  }
  return losses;
}

}  // namespace

std::vector<double> travelling_ulps(Opinions& own, const Sample& sample, const Points& values) {
  const Precision precision = own.precision();
  std::vector<double> ulps = Yardstick(sample, {}).tolerances(all_indices(values.size()));
  for (double& each : ulps)
    each *= last_place(1, sample.judged_precision) / last_place(1, precision);

  const std::vector<double> losses = own_losses(own, sample, values, ulps);
  // One point's loss may be small by luck, so nearly the worst of all counts for each.
  std::vector<double> sorted = losses;
  std::ranges::sort(sorted);
  const double usual = std::min(sorted.at(sorted.size() * 99 / 100), half_digits_ulp(precision));

  const Switches& switches = own.sketch().switches;
  const bool flushes = flushes_subnormals(switches, precision);
  for (std::size_t i = 0; i < ulps.size(); ++i) {
    ulps[i] = travel_margin * std::max({ulps[i], losses[i], usual});
    if (!is_finite(sample.values[i])) continue;
    const double size = larger_part(sample.values[i]);
    if (flushes) ulps[i] += 2 * std::numeric_limits<float>::min() / last_place(size, precision);
    if (flushes && switches.fast_math) ulps[i] += least_fast_math_ulps;
    // A tolerance as large as the value checks nothing, and must not count as a check.
    if (ulps[i] * last_place(1, precision) > 1 && size > 0) ulps[i] = unjudged;
  }
  return ulps;
}

double travelling_ulps(const Array& reference, double widest) {
  if (reference.type.is_integer()) return 0;
  const double place = last_place(largest_of(reference), reference.precision());
  return std::max(least_kernel_ulps, std::ceil(travel_margin * widest / place));
}

}  // namespace argand
