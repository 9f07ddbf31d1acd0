#pragma once

#include <sys/types.h>

#include <cstddef>
#include <thread>

#include "base/descriptor.hpp"
#include "base/stopwatch.hpp"
#include "base/terminal_text.hpp"

namespace argand {

/// From now on, what any child prints is dropped.
void discard_what_children_print();
bool is_discarding_what_children_print();

/// Enforces from outside the caps that a child can't be trusted with. It copies what the child
/// prints to standard error, up to a cap. It kills a child that has set itself an RLIMIT_RSS, which
/// Linux ignores, and then passes that or starts too many threads.
class ChildMonitor {
 public:
  static constexpr std::size_t max_printed_bytes = 1 << 20;
  static constexpr long max_threads = 2048;

  ChildMonitor(pid_t child, Descriptor printed);
  ChildMonitor(const ChildMonitor&) = delete;
  ChildMonitor& operator=(const ChildMonitor&) = delete;
  /// Copies what is left. The child must not be reaped before this, lest its id be used again.
  ~ChildMonitor();

 private:
  void watch();
  void relay();
  void check_use() const;

  pid_t child_;
  Descriptor printed_;
  Descriptor finished_;
  std::size_t printed_bytes_ = 0;
  ControlFilter without_controls_;
  Stopwatch since_printing_;
  std::thread thread_;
};

}  // namespace argand
