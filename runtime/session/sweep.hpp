#pragma once

#include "session/comparison.hpp"

namespace argand {

/// Several values of one parameter, or several block shapes.
struct Sweep {
  std::string name;                 ///< A parameter's, or "block".
  std::vector<std::string> values;  ///< As written.

  bool operator==(const Sweep&) const = default;
};

/// `values` has commas or spaces between them. Throws Error.
Sweep parse_sweep(std::string name, std::string_view values);

/// Reads `256`, `16x16` or `8x8x4`, as that many sides. Throws Error.
std::vector<unsigned> parse_block(std::string_view text);

/// Gives the block to each launch whose own has as many sides, and returns how many did.
std::size_t set_blocks(JobSettings& settings, const Sketch& sketch,
                       std::span<const unsigned> sides);

/// `base`, as changed by one of the sweep's values. Throws Error if that doesn't suit the sketch.
JobSettings swept_settings(JobSettings base, const Sketch& sketch, const Sweep& sweep,
                           std::size_t step);

/// One sketch at one value: a row of a sweep's table, and a point of its plot.
struct SweepPoint {
  std::size_t step = 0;
  std::size_t sketch = 0;
  Timing time;
  /// A map's worst error, or a kernel's in the last place of the largest element. Empty if there
  /// is no reference that says anything.
  std::optional<double> ulps;
  std::size_t mismatches = 0;
  std::optional<Occupancy> occupancy;
  std::optional<Verdict> verdict;
};

std::vector<SweepPoint> points_of(std::span<const Comparison> steps);

/// What `SweepPoint::ulps` is.
std::string_view swept_error_name(const Sketch& sketch);

}  // namespace argand
