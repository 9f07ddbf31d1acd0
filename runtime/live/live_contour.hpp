#pragma once

#include "live/task.hpp"
#include "session/build.hpp"
#include "tools/contour/contour_integral.hpp"

namespace argand {

struct ContourRequest {
  SharedBuild build;
  Arguments arguments;
  Contour contour;
  double timeout_seconds = 10;

  bool operator==(const ContourRequest&) const = default;
};

using ContourTask = Task<ContourRequest, ContourResult>;

/// Integrates the sketch as its back end computes it. Throws as Opinion::evaluate does.
ContourResult integrate_sketch(const ContourRequest& request, const std::stop_token& stop = {});

}  // namespace argand
