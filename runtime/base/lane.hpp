#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace argand {

/// A background thread on which the newest job wins.
class Lane {
 public:
  /// A job may throw Cancelled, and nothing else.
  using Job = std::function<void(const std::stop_token&)>;

  /// `on_finish` is called on the lane's thread after each job.
  explicit Lane(std::function<void()> on_finish = [] {});
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane();

  /// Asks the running job to stop, and replaces the waiting one. Never blocks.
  void submit(Job job);
  void cancel() { submit(nullptr); }

  bool busy() const;

 private:
  void run(const std::stop_token& shutdown);

  std::function<void()> on_finish_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  Job waiting_;
  std::stop_source running_stop_;
  bool running_ = false;
  std::jthread thread_;
};

/// Sleeps, unless asked to stop: then it throws Cancelled.
void pause_or_cancel(double seconds, const std::stop_token& stop);

}  // namespace argand
