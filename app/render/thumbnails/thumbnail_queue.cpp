#include "render/thumbnails/thumbnail_queue.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "render/thumbnails/thumbnail.hpp"

namespace argand {

ThumbnailQueue::ThumbnailQueue(RuntimeOptions options, std::vector<std::filesystem::path> files,
                               Wake wake)
    : options_(std::move(options)),
      files_(std::move(files)),
      wake_(std::move(wake)),
      stages_(files_.size()) {
  // Most of the time goes to the host compiler, which uses one core.
  constexpr std::size_t most_lanes = 4;
  lanes_.resize(std::min<std::size_t>(core_count(), most_lanes));
  for (auto& lane : lanes_) lane = std::make_unique<Lane>(wake_);
}

void ThumbnailQueue::want(std::vector<std::size_t> order) {
  {
    const std::scoped_lock lock(mutex_);
    order_ = std::move(order);
    if (!next_job()) return;
  }
  for (const auto& lane : lanes_) {
    if (!lane->busy()) lane->submit([this](const std::stop_token& stop) { work(stop); });
  }
}

void ThumbnailQueue::pause() {
  for (const auto& lane : lanes_) {
    if (lane->busy()) lane->cancel();
  }
}

bool ThumbnailQueue::busy() const { return std::ranges::any_of(lanes_, &Lane::busy); }

std::vector<ThumbnailQueue::Finished> ThumbnailQueue::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(finished_, {});
}

std::optional<ThumbnailQueue::Job> ThumbnailQueue::next_job() const {
  // Cached pictures are instant, so none waits behind a compiler.
  for (const Stage stage : {Stage::unread, Stage::uncached}) {
    for (const std::size_t index : order_) {
      if (stages_.at(index) == stage) return Job{index, stage};
    }
  }
  return std::nullopt;
}

std::optional<ThumbnailQueue::Job> ThumbnailQueue::take_job() {
  const std::scoped_lock lock(mutex_);
  const std::optional<Job> job = next_job();
  if (job) stages_[job->index] = Stage::taken;
  return job;
}

std::shared_ptr<Runtime> ThumbnailQueue::shared_runtime() {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Runtime> runtime = runtime_.lock();
  if (!runtime) runtime_ = runtime = std::make_shared<Runtime>(options_);
  return runtime;
}

void ThumbnailQueue::work(const std::stop_token& stop) {
  std::shared_ptr<Runtime> runtime;
  while (!stop.stop_requested()) {
    const std::optional<Job> job = take_job();
    if (!job) return;
    std::optional<Finished> result;
    try {
      const Sketch sketch = load_sketch(files_[job->index]);
      if (job->stage == Stage::uncached) {
        if (!runtime) runtime = shared_runtime();
        result = Finished{job->index, render_thumbnail(*runtime, sketch, stop), {}};
      } else if (std::optional<Image> image = cached_thumbnail(sketch)) {
        result = Finished{job->index, std::move(*image), {}};
      }
    } catch (const std::exception& error) {
      if (!stop.stop_requested()) result = Finished{job->index, {}, error.what()};
    }
    {
      const std::scoped_lock lock(mutex_);
      stages_[job->index] = result ? Stage::finished : Stage::uncached;
      if (result) finished_.push_back(std::move(*result));
    }
    wake_();
  }
}

}  // namespace argand
