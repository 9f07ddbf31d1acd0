#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// What the program and `argand-worker link` say to each other. That relay keeps a GPU worker of
/// its own, so a hang or a fault costs no new login and no new place in a queue.
namespace argand::link_protocol {

/// The relay's first words, followed by protocol_version and a line end. They are plain text and
/// must never change, so that they can be found after a banner, and any two versions can meet.
constexpr std::string_view greeting = "argand-worker is listening, with protocol ";

/// A message comes as frames of this name and size, and then one with its own name. So a link that
/// is only slow can be told from one that is dead.
constexpr std::string_view part = "part";
constexpr std::size_t part_bytes = 32 << 10;
constexpr std::size_t most_message_bytes = std::size_t{1} << 31;

/// The relay sends this every second, and the program returns it.
constexpr std::string_view alive = "alive";
/// The request in progress is no longer wanted. It still gets an Relayed.
constexpr std::string_view abandon = "abandon";

/// A request for the worker. The relay times it, so the network's time is never the sketch's.
struct Forward {
  static constexpr std::string_view name = "forward";
  std::string request_name;
  std::string body;
  double seconds = 0;
  double grace_seconds = 0;
};

/// Asks for a range of the worker's shared memory.
struct ReadValues {
  static constexpr std::string_view name = "read values";
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

struct Relayed {
  static constexpr std::string_view name = "outcome";
  enum class Kind { reply, error, timed_out, cancelled };
  Kind kind = Kind::reply;
  bool worker_lives = true;  ///< Otherwise it has lost its programs.
  std::string body;
};

/// Calls `send` with each frame's name and body.
template <class Send>
void in_parts(std::string_view name, std::string_view body, Send send) {
  for (; body.size() > part_bytes; body.remove_prefix(part_bytes))
    send(part, body.substr(0, part_bytes));
  send(name, body);
}

}  // namespace argand::link_protocol
