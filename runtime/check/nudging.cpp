#include "check/nudging.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "base/random_bits.hpp"
#include "check/ulp.hpp"
#include "execute/half_buffers.hpp"

namespace argand {
namespace {

/// Grows each part by a random share of `reach`. None shrinks, so a real that holds an index keeps
/// it.
Point nudged(Point z, double reach, Precision precision, std::uint64_t seed, std::size_t index,
             bool keeps_whole = false) {
  const auto grown = [&](double x, std::size_t part) {
    const double share = random_share(seed, 2 * index + part);
    const double moved = round_to(precision, x * (1 + reach * share));
    const bool is_kept = keeps_whole && x == std::trunc(x) && std::abs(x) < 0x1p20;
    return std::isfinite(moved) && !is_kept ? moved : x;
  };
  return {grown(z.re, 0), grown(z.im, 1)};
}

}  // namespace

bool nudge_plan(KernelPlan& plan, double ulps, Precision precision, std::uint64_t round,
                bool keeps_whole) {
  const double reach = ulps * last_place(1, precision);
  bool has_moved = false;
  for (std::size_t k = 0; k < plan.buffers.size(); ++k) {
    Array& array = plan.buffers[k].array;
    if (array.type.is_integer() || array.is_zero()) continue;
    has_moved = true;
    const std::uint64_t seed = random_bits(round, k);
    const Precision own = array.precision();
    const double own_reach = ulps * last_place(1, keeps_whole ? own : precision);
    parallel_ranges(array.size(), [&](std::size_t first, std::size_t last) {
      for (std::size_t i = first; i < last; ++i)
        store_scalar(array.type, &array.bytes[i * array.type.bytes()],
                     nudged(array[i], own_reach, own, seed, i, keeps_whole));
    });
  }
  round_halves(plan);
  // A whole number is often a count, or picks a case.
  for (std::size_t k = 0; k < plan.parameters.size(); ++k) {
    Point& z = plan.parameters[k];
    if (z.re == std::trunc(z.re) && z.im == 0) continue;
    has_moved = true;
    z = nudged(z, reach, precision, round, k);
  }
  for (LaunchGroup& group : plan.groups) {
    for (Launch& launch : group.launches) {
      for (LaunchArgument& argument : launch.arguments) {
        if (argument.parameter >= 0) argument.value = plan.parameters.at(argument.parameter);
      }
    }
  }
  return has_moved;
}

}  // namespace argand
