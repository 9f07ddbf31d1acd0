#include "session/race.hpp"

#include <algorithm>

namespace argand {
namespace {

constexpr double most_repeats = 64;
/// The arithmetic kernel repeats less for a slow f, which no store could hold back anyway.
constexpr double longest_arithmetic_ms = 20;

}  // namespace

std::vector<Speed> race(std::span<const Entrant> entrants, const Grid& grid, const Limits& limits) {
  if (entrants.empty()) return {};
  std::vector<Inputs> inputs;
  for (const Entrant& entrant : entrants) inputs.push_back(grid.inputs(entrant.build->precision()));
  const auto time_all = [&](auto kernel, int repeats) {
    std::vector<Timed> contenders;
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      auto* opinion = &dynamic_cast<MapOpinion&>((*entrants[i].build.*kernel)());
      contenders.emplace_back([&, i, opinion](int launches) {
        return opinion->time_repeated({inputs[i], entrants[i].arguments}, launches, repeats,
                                      limits) /
               std::max(repeats, 1);
      });
    }
    return time_interleaved(contenders);
  };

  std::vector<Speed> speeds;
  double slowest_ms = 0;
  for (const Timing& timing : time_all(&MapBuild::value, 0)) {
    speeds.push_back({static_cast<double>(inputs.front().size()), timing});
    slowest_ms = std::max(slowest_ms, timing.median_ms);
  }
  if (entrants.front().build->device().backend == Backend::gpu) {
    const auto repeats =
        static_cast<int>(std::clamp(longest_arithmetic_ms / slowest_ms, 1.0, most_repeats));
    const std::vector<Timing> timings = time_all(&MapBuild::arithmetic, repeats);
    for (std::size_t i = 0; i < speeds.size(); ++i) speeds[i].arithmetic = timings[i];
  }
  return speeds;
}

}  // namespace argand
