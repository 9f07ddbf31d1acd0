#pragma once

#include <optional>
#include <span>
#include <vector>

#include "check/timing.hpp"
#include "numbers/grid.hpp"
#include "session/judge.hpp"

namespace argand {

struct Entrant {
  SharedBuild build;
  Arguments arguments;

  bool operator==(const Entrant&) const = default;
};

struct Speed {
  double points = 0;
  Timing kernel;  ///< For one picture.
  /// For as many evaluations kept in registers. Only a GPU has it, where a small f waits on memory.
  std::optional<Timing> arithmetic;

  double per_second(const Timing& timing) const { return points / timing.median_ms * 1000; }
};

/// Times sketches against each other on their back end, over the same grid.
std::vector<Speed> race(std::span<const Entrant> entrants, const Grid& grid, const Limits& limits);

}  // namespace argand
