#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "support/deadline.hpp"

namespace argand {

/// A program and its arguments. No shell ever sees them.
using Command = std::vector<std::string>;

struct ExitStatus {
  int code = 0;
  int signal = 0;  ///< Non-zero if a signal ended the process.

  bool succeeded() const { return code == 0 && signal == 0; }
};

/// A child process in a process group of its own, which is killed with this object.
class Process {
 public:
  /// `descriptors[n]` becomes the child's descriptor n. Throws Error if it can't start.
  Process(const Command& command, const std::vector<int>& descriptors,
          const std::vector<std::string>& extra_environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  ExitStatus wait();

  /// Kills whatever still runs. A process that was already ending keeps its own status.
  ExitStatus end();

 private:
  pid_t id_ = 0;
  std::optional<ExitStatus> status_;
};

struct ProcessResult {
  ExitStatus status;
  std::string output;  ///< Standard output and error together.
};

/// Runs a tool to its end, in the C locale so that its messages can be parsed.
ProcessResult run_process(const Command& command, Deadline deadline);

}  // namespace argand
