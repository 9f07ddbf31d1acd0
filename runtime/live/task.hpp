#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "base/diagnostic.hpp"
#include "base/lane.hpp"
#include "base/unavailable.hpp"

namespace argand {

/// Called from any thread when there is something new to show.
using Wake = std::function<void()>;

/// Why a task has no result for its key.
struct Problem {
  std::string message;
  Diagnostics diagnostics;  ///< If it lies in the user's text.
  /// It says nothing about the text: a link was lost, say, or a compiler is missing.
  bool is_circumstance = false;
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
    lane_.submit([this, key, era = era_](const std::stop_token& stop) { run(key, era, stop); });
  }

  /// Stops work in progress, and keeps the result. Finished work is not done again.
  void pause() {
    if (!busy()) return;
    wanted_.reset();
    lane_.cancel();
  }

  /// Stops work in progress, and forgets the result and the problem at once.
  void clear() {
    std::unique_lock lock(mutex_);
    ++era_;
    if (!wanted_ && !result_ && !problem_) return;
    problem_.reset();
    // Freeing a result can mean ending its workers, so that is left to the lane.
    Lane::Job release = [old = std::exchange(result_, nullptr)](const std::stop_token&) {};
    lock.unlock();
    wanted_.reset();
    lane_.submit(std::move(release));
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
  void run(const Key& key, int era, const std::stop_token& stop) {
    const auto fail = [&](Problem problem) {
      if (!stop.stop_requested())
        store(era, result(), std::make_shared<const Problem>(std::move(problem)));
    };
    try {
      work_(key, stop, [&](Result result) {
        store(era, std::make_shared<const Result>(std::move(result)), nullptr);
      });
    } catch (const Cancelled&) {
      throw;
    } catch (const SourceError& error) {
      fail({error.what(), error.diagnostics()});
    } catch (const Unavailable& error) {
      fail({.message = error.what(), .is_circumstance = true});
    } catch (const Error& error) {
      fail({error.what()});
    } catch (const std::exception& error) {
      fail({.message = error.what(), .is_circumstance = true});
    }
  }

  void store(int era, std::shared_ptr<const Result> result,
             std::shared_ptr<const Problem> problem) {
    {
      const std::scoped_lock lock(mutex_);
      if (era != era_) return;
      result_.swap(result);
      problem_.swap(problem);
    }
    wake_();
  }

  Wake wake_;
  Work work_;
  std::optional<Key> wanted_;
  mutable std::mutex mutex_;
  int era_ = 0;  ///< Each `clear` starts a new one, and work from an earlier one is not heard.
  std::shared_ptr<const Result> result_;
  std::shared_ptr<const Problem> problem_;
  Lane lane_;  ///< Last, so that its thread ends before the rest goes.
};

}  // namespace argand
