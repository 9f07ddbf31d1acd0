#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "base/descriptor.hpp"
#include "live/task.hpp"

namespace argand {

class Workspace;

/// Has the open documents follow their files. It sleeps until the system reports a change.
class Watcher {
 public:
  Watcher(Workspace& workspace, Wake wake) : workspace_(workspace), wake_(std::move(wake)) {}

  /// Call on every frame.
  void update();

 private:
  /// A folder's watch, and a name in it.
  using Place = std::pair<int, std::string>;

  void watch(const std::vector<std::filesystem::path>& files);
  void listen(const std::stop_token& stop);
  bool read_events();

  Workspace& workspace_;
  Wake wake_;
  std::vector<std::filesystem::path> files_;
  std::chrono::steady_clock::time_point last_look_;
  std::atomic<bool> has_news_ = false;
  std::mutex mutex_;
  std::set<Place> places_;
  Descriptor events_;
  Descriptor stop_signal_;
  std::jthread thread_;
};

}  // namespace argand
