#include "base/deadline.hpp"

#include <poll.h>

#include "base/errors.hpp"
#include "base/format.hpp"

namespace argand {

void Deadline::wait_for(int descriptor, short events) {
  constexpr int check_interval_ms = 10;
  pollfd watched{descriptor, events, 0};
  while (true) {
    if (stop_.stop_requested() && !since_stop_) since_stop_.emplace();
    if (since_stop_ && since_stop_->seconds() >= grace_seconds_) throw Cancelled();
    if (since_start_.seconds() > seconds_) {
      throw TimedOut(formatted("timed out after {:g} s", seconds_));
    }
    if (::poll(&watched, 1, check_interval_ms) > 0) return;
  }
}

}  // namespace argand
