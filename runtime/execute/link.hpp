#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <thread>

#include "execute/channel.hpp"
#include "execute/link_process.hpp"
#include "execute/link_protocol.hpp"

namespace argand {

/// The program's end of a link to a GPU worker elsewhere. Nothing that arrives on it is trusted.
/// Once lost, it stays lost.
class Link {
 public:
  /// Throws CannotConnect or Cancelled. `silence_seconds` without a frame lose the link.
  Link(const GpuChoice& choice, const std::stop_token& stop, const Notify& on_wait,
       double silence_seconds);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() { close(); }

  // One thread at a time may call these two. They throw LinkLost.
  link_protocol::Relayed forward(const Frame& request, const Deadline& deadline);
  void read_values(std::size_t offset, std::span<std::byte> target);

  /// Returns a sentence that says what happened. Throws Cancelled.
  std::string wait_until_lost(const std::stop_token& stop);

  /// Never waits.
  void close() { lose("it was closed"); }

 private:
  link_protocol::Relayed ask(std::string_view name, std::string_view body, double seconds,
                             const std::stop_token& stop);
  void send(std::string_view name, std::string_view body);
  void listen();
  void accept(const Frame& frame);
  void lose(std::string_view reason);

  std::string place_;
  double silence_seconds_;
  LinkProcess process_;
  std::mutex sending_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool is_asking_ = false;
  std::string received_;
  std::optional<link_protocol::Relayed> outcome_;
  std::optional<std::string> loss_;

  std::jthread listener_;  ///< Last, so that it ends before the rest goes.
};

}  // namespace argand
