#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "base/descriptor.hpp"
#include "base/process.hpp"
#include "base/terminal_text.hpp"
#include "execute/gpu_choice.hpp"

namespace argand {

/// The ssh, srun or other command that carries a link.
class LinkProcess {
 public:
  /// Returns once the relay has greeted. While that takes long, `on_wait` gets what the command
  /// last said. Throws CannotConnect or Cancelled.
  LinkProcess(const GpuChoice& choice, const std::stop_token& stop, const Notify& on_wait);

  int socket() const { return socket_.get(); }

  /// Says whether the socket became readable in time. Meanwhile it passes on what is printed.
  bool wait_for_input(double seconds);

  /// Ends the command, after a moment in which it can give its job or container back.
  ExitStatus end();

  /// The end of its standard error.
  const std::string& said() const { return said_; }

 private:
  void start(const GpuChoice& choice);
  void await_greeting(const GpuChoice& choice, const std::stop_token& stop, const Notify& on_wait);
  void read_errors();

  Descriptor socket_;
  Descriptor errors_;
  std::optional<Process> process_;
  std::string said_;
  ControlFilter harmless_;
  bool has_greeted_ = false;
};

}  // namespace argand
