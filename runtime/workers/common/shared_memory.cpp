#include "workers/common/shared_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "base/files.hpp"
#include "execute/protocol.hpp"

namespace argand {

SharedMemory::~SharedMemory() {
  if (!bytes_.empty()) ::munmap(bytes_.data(), bytes_.size());
}

void SharedMemory::reserve(std::size_t size) {
  if (size <= bytes_.size()) return;
  // In steps, so that dragging the window's edge doesn't remap on every frame.
  constexpr std::size_t step = 2 << 20;
  size = (size + step - 1) / step * step;
  const int descriptor = protocol::shared_memory_descriptor;
  if (::ftruncate(descriptor, static_cast<off_t>(size)) != 0)
    throw_system_error("cannot grow shared memory");
  // Populated now, so that page faults are not timed as the sketch's work.
  void* start =
      ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, descriptor, 0);
  if (start == MAP_FAILED) throw_system_error("cannot map shared memory");
  if (!bytes_.empty()) ::munmap(bytes_.data(), bytes_.size());
  bytes_ = {static_cast<std::byte*>(start), size};
}

}  // namespace argand
