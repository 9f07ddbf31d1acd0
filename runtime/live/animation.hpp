#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/stopwatch.hpp"
#include "live/task.hpp"
#include "source/sketch.hpp"

namespace argand {

/// How one parameter moves, from the value that it had when it was set going.
///
/// A real or an integer sweeps its range: over and over if it has a period, and otherwise to and
/// fro. A complex number goes round the origin.
class Motion {
 public:
  Motion(const Parameter& parameter, Point start);

  Point advance(double seconds);
  /// False once the user or an edit has changed the parameter.
  bool continues(const Parameter& parameter, Point value) const;

 private:
  Parameter parameter_;
  Point value_;
  double radius_ = 0;
  double cycles_ = 0;
};

/// The parameters of a sketch that are playing. It costs nothing while none is.
class Animation {
 public:
  explicit Animation(Wake wake) : wake_(std::move(wake)) {}

  bool is_playing() const { return !motions_.empty(); }
  bool is_playing(const std::string& name) const { return motions_.contains(name); }
  void play(const Parameter& parameter, Point value);
  void pause(const std::string& name) { motions_.erase(name); }
  void pause() { motions_.clear(); }

  /// Since the last step.
  double seconds_waited() const { return since_step_.seconds(); }
  /// The new values, if `is_ready` and a step is due. Time runs on while a slow picture is drawn,
  /// so steps grow and never queue. It wakes the window for the next.
  Arguments step(const std::vector<Parameter>& parameters, const Arguments& arguments,
                 bool is_ready);

  double speed = 1;

 private:
  Wake wake_;
  std::map<std::string, Motion> motions_;
  Stopwatch since_step_;
  std::optional<Lane> alarm_;
};

}  // namespace argand
