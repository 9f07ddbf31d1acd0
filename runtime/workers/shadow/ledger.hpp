#pragma once

#include <map>
#include <mutex>

#include "execute/error_trace.hpp"
#include "workers/ptx/machine/step.hpp"

namespace argand::shadow {

/// Numbers the lines of all kernels, and the reasons for doubt on each, so that a cell can hold
/// one.
class Ledger {
 public:
  void launch_starts(const ptx::Kernel& kernel);

  std::uint32_t line_of(const ptx::Step& step) const { return first_line_ + step.line(); }
  const ptx::SourceLine& line(std::uint32_t number) const { return lines_.at(number); }
  /// Never 0.
  std::uint32_t reason(const ptx::Step& step, Doubt::Cause cause) const {
    return line_of(step) * causes + static_cast<std::uint32_t>(cause);
  }
  /// For a value that no line is to blame for.
  static constexpr std::uint32_t unplaced_reason = static_cast<std::uint32_t>(Doubt::Cause::bits);

  // Any core may call these.
  void count_thread(std::uint32_t reason);
  void count_value(std::uint32_t reason);

  std::vector<Doubt> doubts() const;

 private:
  static constexpr std::uint32_t causes = 2;

  std::vector<ptx::SourceLine> lines_{1};
  std::map<const ptx::Kernel*, std::uint32_t> first_lines_;
  std::uint32_t first_line_ = 0;
  std::mutex mutex_;
  std::map<std::uint32_t, Doubt> doubts_;
};

}  // namespace argand::shadow
