#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/contour/contour.hpp"

namespace argand {

/// Something on the contour that stands in the way of a result.
struct Obstacle {
  enum class Kind {
    jump,        ///< As at a branch cut. The integral stands, but the count doesn't.
    zero,        ///< The same.
    pole,        ///< f is unbounded there, so there is neither.
    not_finite,  ///< NaN or overflow: neither.
    unresolved,  ///< f changes faster than the samples, or the precision, can follow.
  };

  Kind kind = Kind::jump;
  Point place;
};

struct ContourResult {
  Contour contour;
  Precision precision = Precision::float32;
  std::optional<Point> integral;  ///< In the direction drawn.
  double error = 0;               ///< An estimate: the rule's error and that of rounding.
  /// Zeros minus poles inside, whichever way it was drawn. If the contour crosses itself, this is
  /// the winding number of f along it, which counts each as often as the contour goes round it.
  std::optional<int> count;
  std::vector<Obstacle> obstacles;  ///< The first few, in order along the contour.
  std::size_t evaluations = 0;
};

/// f at many points at once, since each call is a trip to a worker.
using Sampler = std::function<std::vector<Point>(std::span<const Point>)>;

/// Integrates f, and follows its phase, with adaptive steps. `precision` is that of f.
ContourResult integrate_contour(const Contour& contour, const Sampler& f, Precision precision);

/// What a reader must know about a result, a sentence each: what is missing, and why.
std::vector<std::string> caveats_of(const ContourResult& result);

/// To the digits that the error leaves, as in "0 + 6.28319i".
std::string format_estimate(Point value, double error);

}  // namespace argand
