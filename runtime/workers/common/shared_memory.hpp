#pragma once

#include <cstddef>
#include <span>

namespace argand {

/// The worker's side of the memory from which the program reads values.
class SharedMemory {
 public:
  SharedMemory() = default;
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory();

  std::span<std::byte> bytes() const { return bytes_; }

  /// If it must grow, it moves.
  void reserve(std::size_t size);

 private:
  std::span<std::byte> bytes_;
};

}  // namespace argand
