#pragma once

#include <limits>
#include <vector>

#include "session/map_build.hpp"
#include "tools/project/export.hpp"

namespace argand::exporting {

/// The tolerance at a point where the reference can't judge.
constexpr double unjudged = std::numeric_limits<double>::infinity();

/// One point of a map's test.
struct MapCase {
  Point input;
  Point reference;
  Point value;  ///< The sketch's, here.
  double allowed_ulp = 0;

  bool fails(Precision precision) const;
  /// Makes room for an error that is known to be fair, given as a distance.
  void allow(double distance, Precision precision);
};

/// The coarser of the sketch's and its original's.
Precision input_precision_of(MapBuild& build);

/// Runs the sketch and its judge at the points, and measures a tolerance for each. Throws Error.
std::vector<MapCase> record_cases(MapBuild& build, Opinion& judge, std::vector<Point> points,
                                  const ExportOptions& options, const Limits& limits);

}  // namespace argand::exporting
