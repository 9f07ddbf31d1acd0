#pragma once

#include <optional>
#include <stop_token>

#include "base/stopwatch.hpp"

namespace argand {

/// How long to wait for another process: until a time limit, or until shortly after a stop request.
class Deadline {
 public:
  /// `grace_seconds` lets cancelled work finish, where a restart would cost more than the wait.
  explicit Deadline(double seconds, std::stop_token stop = {}, double grace_seconds = 0)
      : seconds_(seconds), stop_(std::move(stop)), grace_seconds_(grace_seconds) {}

  /// Returns when the descriptor is ready for the poll `events`. Throws TimedOut or Cancelled.
  void wait_for(int descriptor, short events);

  double seconds() const { return seconds_; }
  const std::stop_token& stop() const { return stop_; }
  double grace_seconds() const { return grace_seconds_; }

 private:
  double seconds_;
  std::stop_token stop_;
  double grace_seconds_;
  Stopwatch since_start_;
  std::optional<Stopwatch> since_stop_;
};

}  // namespace argand
