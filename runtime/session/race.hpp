#pragma once

#include "check/timing.hpp"
#include "session/build.hpp"

namespace argand {

struct Entrant {
  SharedBuild build;
  std::shared_ptr<const Job> job;
};

struct Speed {
  double points = 0;  ///< Of a map.
  Timing kernel;      ///< For the whole job.
  /// For as many evaluations kept in registers. Only a map on a GPU has it, where a small f waits
  /// on memory.
  std::optional<Timing> arithmetic;

  double per_second(const Timing& timing) const { return points / timing.median_ms * 1000; }
};

/// Times sketches against each other on their back end.
std::vector<Speed> race(std::span<const Entrant> entrants, const Limits& limits);

}  // namespace argand
