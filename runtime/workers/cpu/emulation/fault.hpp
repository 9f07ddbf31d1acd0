#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace argand::emulator {

inline constexpr unsigned max_block_threads = 1024;

/// The low half of a return address in the sketch's code. That is enough to find it again, and it
/// keeps the record of each shared word small.
using CodeAddress = std::uint32_t;

enum class AccessKind { read, write, atomic };

struct Access {
  std::uintptr_t address;
  std::size_t size;
  AccessKind kind;
  CodeAddress place;
};

/// A mistake that a kernel made.
struct Fault {
  std::string message;
  std::string advice;
  CodeAddress place = 0;
  CodeAddress other_place = 0;  ///< If set, its line completes the message.
};

/// Rounds down, so that the byte before an array belongs to element -1.
constexpr std::ptrdiff_t element_at(std::ptrdiff_t offset, std::ptrdiff_t element_size) {
  return (offset < 0 ? offset - element_size + 1 : offset) / element_size;
}

}  // namespace argand::emulator
