#pragma once

#include <sys/mman.h>

#include <cstddef>

#include "base/files.hpp"

namespace argand::emulator {

/// A range of addresses that nothing else will get. It takes memory only where it is touched.
class Reservation {
 public:
  /// Is empty if the system refuses.
  explicit Reservation(std::size_t size)
      : start_(
            ::mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)),
        size_(start_ == MAP_FAILED ? 0 : size) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() {
    if (size_ != 0) ::munmap(start_, size_);
  }

  char* start() const { return static_cast<char*>(start_); }
  std::size_t size() const { return size_; }

  /// Makes a part usable. `offset` is a whole number of pages. Throws Error.
  char* open(std::size_t offset, std::size_t size) const {
    if (size_ == 0 || ::mprotect(start() + offset, size, PROT_READ | PROT_WRITE) != 0) {
      throw_system_error("not enough memory to run the kernels on the CPU");
    }
    return start() + offset;
  }

 private:
  void* start_;
  std::size_t size_;
};

}  // namespace argand::emulator
