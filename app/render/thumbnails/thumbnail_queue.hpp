#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "live/task.hpp"
#include "render/image.hpp"
#include "session/runtime.hpp"

namespace argand {

/// Finds or renders sketches' thumbnails in the background. Its methods never block.
class ThumbnailQueue {
 public:
  struct Finished {
    std::size_t index = 0;  ///< Among the files.
    Image image;
    std::string problem;  ///< Why there is no image.
  };

  ThumbnailQueue(RuntimeOptions options, std::vector<std::filesystem::path> files, Wake wake);

  /// Starts or resumes the work, which goes in this order. Others are left alone.
  void want(std::vector<std::size_t> order);
  /// Stops the work. What was interrupted is done when it is next wanted.
  void pause();
  bool busy() const;

  /// Those finished since the last call.
  std::vector<Finished> take();

 private:
  enum class Stage { unread, taken, uncached, finished };
  struct Job {
    std::size_t index = 0;
    Stage stage = Stage::unread;
  };

  std::optional<Job> next_job() const;
  std::optional<Job> take_job();
  void work(const std::stop_token& stop);
  std::shared_ptr<Runtime> shared_runtime();

  RuntimeOptions options_;
  std::vector<std::filesystem::path> files_;
  Wake wake_;
  mutable std::mutex mutex_;
  std::vector<Stage> stages_;
  std::vector<std::size_t> order_;
  std::vector<Finished> finished_;
  /// Not the window's, so that an edit never waits behind a thumbnail. It ends with the work.
  std::weak_ptr<Runtime> runtime_;
  std::vector<std::unique_ptr<Lane>> lanes_;  ///< Last, so that their threads end first.
};

}  // namespace argand
