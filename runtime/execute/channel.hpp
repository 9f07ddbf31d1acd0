#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/deadline.hpp"

namespace argand {

/// Raised whenever a message changes, so that a program and a worker that differ say so.
constexpr std::uint32_t protocol_version = 8;

struct Frame {
  std::string name;  ///< The request's, or `reply`, `error` or `fatal`.
  std::string body;
};

/// Returns false if the other side has gone. Without a deadline it waits for as long as it takes.
bool send_frame(int descriptor, const Frame& frame, Deadline* deadline = nullptr);

/// Empty if the other side has gone. Throws Error for bytes that are no frame of this version.
std::optional<Frame> receive_frame(int descriptor, Deadline* deadline = nullptr);

}  // namespace argand
