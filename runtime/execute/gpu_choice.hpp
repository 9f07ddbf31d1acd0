#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace argand {

/// Is told something that the user should see.
using Notify = std::function<void(const std::string&)>;

/// Which GPU to use. With nothing set, it is this computer's first usable one.
struct GpuChoice {
  std::string host;  ///< As ssh knows it.
  /// Starts argand-worker, on the host if there is one.
  std::vector<std::string> worker_command;
  std::optional<int> index;  ///< As the CUDA driver counts them.

  bool is_remote() const { return !host.empty() || !worker_command.empty(); }
  /// For messages: the host, or else the command's program.
  std::string place() const;
  /// The local command whose input and output are the link.
  std::vector<std::string> link_command() const;

  bool operator==(const GpuChoice&) const = default;
};

/// Throws Error for anything that ssh could take for an option, or hand to a shell.
std::string read_host(std::string_view text);

/// Splits at spaces outside quotes. Throws Error.
std::vector<std::string> read_worker_command(std::string_view text);
/// What read_worker_command turns into these words.
std::string worker_command_text(const std::vector<std::string>& words);

}  // namespace argand
