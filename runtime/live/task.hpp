#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "sketch/diagnostic.hpp"
#include "support/lane.hpp"

namespace argand {

/// Called from any thread when there is something new to show.
using Wake = std::function<void()>;

/// Why a task has no result for its key.
struct Problem {
  std::string message;
  Diagnostics diagnostics;  ///< If it lies in the user's text.
};

/// A result that is kept up to date in the background. The window says on each frame what it
/// wants; work starts only if that has changed, and the old result stays until a new one comes.
template <class Key, class Result>
class Task {
 public:
  using Publish = std::function<void(Result)>;
  using Work = std::function<void(const Key&, const std::stop_token&, const Publish&)>;

  /// `work` runs on another thread, and may publish several times, as a picture sharpens.
  Task(const Wake& wake, Work work) : wake_(wake), work_(std::move(work)), lane_(wake) {}

  void want(const Key& key) {
    if (wanted_ == key) return;
    wanted_ = key;
    lane_.submit([this, key](const std::stop_token& stop) { run(key, stop); });
  }

  /// Stops work in progress, and keeps the result. Finished work is not done again.
  void pause() {
    if (!busy()) return;
    wanted_.reset();
    lane_.cancel();
  }

  void clear() {
    if (!wanted_ && !result() && !problem()) return;
    wanted_.reset();
    lane_.submit([this](const std::stop_token&) { store(nullptr, nullptr); });
  }

  bool busy() const { return lane_.busy(); }

  std::shared_ptr<const Result> result() const {
    const std::scoped_lock lock(mutex_);
    return result_;
  }

  /// That of the last work that ran to its end, if it failed.
  std::shared_ptr<const Problem> problem() const {
    const std::scoped_lock lock(mutex_);
    return problem_;
  }

 private:
  void run(const Key& key, const std::stop_token& stop) {
    const auto fail = [&](Problem problem) {
      if (!stop.stop_requested())
        store(result(), std::make_shared<const Problem>(std::move(problem)));
    };
    try {
      work_(key, stop, [&](Result result) {
        store(std::make_shared<const Result>(std::move(result)), nullptr);
      });
    } catch (const Cancelled&) {
      throw;
    } catch (const SourceError& error) {
      fail({error.what(), error.diagnostics()});
    } catch (const std::exception& error) {
      fail({error.what()});
    }
  }

  void store(std::shared_ptr<const Result> result, std::shared_ptr<const Problem> problem) {
    {
      const std::scoped_lock lock(mutex_);
      result_.swap(result);
      problem_.swap(problem);
    }
    wake_();
  }

  Wake wake_;
  Work work_;
  std::optional<Key> wanted_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Result> result_;
  std::shared_ptr<const Problem> problem_;
  Lane lane_;  ///< Last, so that its thread ends before the rest goes.
};

}  // namespace argand
