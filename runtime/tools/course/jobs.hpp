#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <vector>

#include "base/parallel.hpp"

namespace argand {

/// Calls `job` with each index below `count`, starting them in order, one at a time on each core.
/// Once one throws, no more are started.
/// These are plain threads: a job waits on locks and processes, which a task pool's must not.
template <class Job>
void run_jobs(std::size_t count, Job job) {
  std::atomic<std::size_t> next;
  std::vector<std::future<void>> threads(std::min<std::size_t>(count, core_count()));
  for (std::future<void>& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      try {
        for (std::size_t index = next++; index < count; index = next++) job(index);
      } catch (...) {
        next = count;
        throw;
      }
    });
  }
  for (std::future<void>& thread : threads) thread.get();
}

}  // namespace argand
