#include "base/lane.hpp"

#include <chrono>
#include <utility>

#include "base/errors.hpp"

namespace argand {

Lane::Lane(std::function<void()> on_finish)
    : on_finish_(std::move(on_finish)),
      thread_([this](const std::stop_token& shutdown) { run(shutdown); }) {}

Lane::~Lane() { cancel(); }

void Lane::submit(Job job) {
  const std::scoped_lock lock(mutex_);
  running_stop_.request_stop();
  std::swap(waiting_, job);
  changed_.notify_one();
}

bool Lane::busy() const {
  const std::scoped_lock lock(mutex_);
  return running_ || waiting_;
}

void Lane::run(const std::stop_token& shutdown) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, shutdown, [&] { return waiting_ != nullptr; })) {
    Job job = std::exchange(waiting_, nullptr);
    running_stop_ = std::stop_source();
    const std::stop_token stop = running_stop_.get_token();
    running_ = true;
    lock.unlock();
    try {
      job(stop);
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): its successor is waiting
    }
    job = nullptr;
    lock.lock();
    running_ = false;
    lock.unlock();
    on_finish_();
    lock.lock();
  }
}

void pause_or_cancel(double seconds, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, std::chrono::duration<double>(seconds),
                                         [] { return false; });
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace argand
