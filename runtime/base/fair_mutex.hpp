#pragma once

#include <atomic>

namespace argand {

/// First come, first served. With std::mutex, a thread that locks in a loop starves the others.
class FairMutex {
 public:
  void lock() {
    const unsigned ticket = next_ticket_++;
    for (unsigned now = serving_; now != ticket; now = serving_) serving_.wait(now);
  }
  void unlock() {
    ++serving_;
    serving_.notify_all();
  }

 private:
  std::atomic<unsigned> next_ticket_;
  std::atomic<unsigned> serving_;
};

}  // namespace argand
