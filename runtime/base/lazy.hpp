#pragma once

#include <exception>
#include <mutex>
#include <optional>

namespace argand {

/// A value that the first thread to want it makes. A failure is remembered too.
template <class T>
class Lazy {
 public:
  template <class Make>
  T& get(Make make) {
    const std::scoped_lock lock(mutex_);
    if (!value_ && !failure_) {
      try {
        value_.emplace(make());
      } catch (...) {
        failure_ = std::current_exception();
      }
    }
    if (failure_) std::rethrow_exception(failure_);
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::optional<T> value_;
  std::exception_ptr failure_;
};

}  // namespace argand
