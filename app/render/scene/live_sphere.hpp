#pragma once

#include "live/live_sketch.hpp"

namespace argand {

/// How far each chart reaches from its centre. Past the unit circle, so that filtering has
/// neighbours at the equator.
constexpr double chart_reach = 1.0625;

/// The points of two square charts that cover the Riemann sphere, row by row from the top: first
/// z around 0, and then 1/z around infinity.
Inputs sphere_inputs(int side, Precision precision);

struct SphereCharts {
  Array field;  ///< As `sphere_inputs` orders them: `side` wide, and twice as high.
  std::weak_ptr<Build> build;
};

/// A sketch's values all over the sphere, so that turning it computes nothing.
class LiveSphere {
 public:
  LiveSphere(const Wake& wake, double timeout_seconds);

  /// Call on every frame. `sketch` is null while no sphere is shown. `plot` gives the detail.
  void follow(const LiveSketch* sketch, const Arguments& arguments, const Grid& plot);

  std::shared_ptr<const SphereCharts> charts() const { return task_.result(); }
  std::shared_ptr<const Problem> problem() const { return task_.problem(); }
  bool busy() const { return task_.busy(); }

 private:
  struct Request {
    SharedBuild build;
    Arguments arguments;
    int side = 0;

    bool operator==(const Request&) const = default;
  };
  using ChartTask = Task<Request, SphereCharts>;

  static void sample(const Request& request, double timeout_seconds, const std::stop_token& stop,
                     const ChartTask::Publish& publish);

  ChartTask task_;
};

}  // namespace argand
