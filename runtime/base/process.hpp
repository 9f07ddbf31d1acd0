#pragma once

#include <sys/types.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/descriptor.hpp"

namespace argand {

/// A program and its arguments. No shell ever sees them.
using Command = std::vector<std::string>;

Command with_arguments(Command command, const Command& more);

struct ExitStatus {
  int code = 0;
  int signal = 0;  ///< Non-zero if a signal ended the process.

  bool succeeded() const { return code == 0 && signal == 0; }
};

/// Every child holds a pipe from the program here. When the program dies, however it dies, the
/// kernel kills the child's whole group. A child that has cleaning up to do closes it.
constexpr int lifeline_descriptor = 31;

/// Caps a child's memory and the size of its files, and lets it write only in these folders.
struct Confinement {
  std::vector<std::filesystem::path> writable;
};

class ChildMonitor;

/// A child process in a process group of its own, which is killed with this object.
class Process {
 public:
  /// `descriptors[n]` becomes the child's descriptor n, and it inherits no others. The program's
  /// own standard error is never handed over: a ChildMonitor stands between. Throws Error if it
  /// can't start.
  Process(const Command& command, const std::vector<int>& descriptors,
          const std::vector<std::string>& extra_environment = {},
          const std::optional<Confinement>& confinement = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }

  ExitStatus wait();

  /// Kills whatever still runs. A process that was already ending keeps its own status.
  ExitStatus end();

 private:
  pid_t id_ = 0;
  std::optional<ExitStatus> status_;
  Descriptor lifeline_;
  std::unique_ptr<ChildMonitor> monitor_;
};

struct ProcessResult {
  ExitStatus status;
  std::string output;  ///< Standard output and error together.
};

/// Runs a tool to its end, in the C locale so that its messages can be parsed.
ProcessResult run_process(const Command& command, Deadline deadline);

/// The same for a tool that reads a user's code, with caps on its memory, time and files. Throws
/// Error if it meets one. The tool can write only in `output_folder` and its own TMPDIR.
ProcessResult run_compiler(const Command& command, const std::stop_token& stop = {},
                           const std::filesystem::path& output_folder = {});

/// The first line of a tool's `--version`. Throws Error.
std::string tool_version(const std::string& program);

}  // namespace argand
