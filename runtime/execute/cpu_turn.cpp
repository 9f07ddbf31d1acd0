#include "execute/cpu_turn.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace argand {
namespace {

constexpr std::chrono::milliseconds longest_wait{400};

std::mutex mutex;
std::condition_variable moved_up;
std::list<const CpuTurn*> queue;

}  // namespace

CpuTurn::CpuTurn() {
  std::unique_lock lock(mutex);
  place_ = queue.insert(queue.end(), this);
  moved_up.wait_for(lock, longest_wait, [&] { return queue.front() == this; });
}

CpuTurn::~CpuTurn() {
  const std::scoped_lock lock(mutex);
  queue.erase(place_);
  moved_up.notify_all();
}

}  // namespace argand
