#pragma once

#include <malloc.h>

namespace argand {

/// Keeps freed memory in the heap, for a process that frees and allocates many megabytes over and
/// over. Given back to the system, every page would cost a fault each time.
inline void keep_freed_memory() {
  constexpr int largest_kept_block = 32 << 20;
  ::mallopt(M_MMAP_THRESHOLD, largest_kept_block);
  ::mallopt(M_TRIM_THRESHOLD, 2 * largest_kept_block);
}

}  // namespace argand
