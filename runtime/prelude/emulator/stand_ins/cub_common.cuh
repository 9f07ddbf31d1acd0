// What the stand-ins for CUB's classes share.
#pragma once

#include <emulator.hpp>

namespace cub::detail {

using argand::emulator::lane, argand::emulator::shuffle, argand::emulator::thread_rank,
    argand::emulator::warp_size, argand::emulator::whole_warp;

struct Plus {
  template <class T>
  T operator()(const T& a, const T& b) const {
    return a + b;
  }
};

/// Room for values, which runs none of their constructors.
template <class T, int Count>
struct Slots {
  alignas(T) char bytes[Count * sizeof(T)];

  T& operator[](unsigned i) { return reinterpret_cast<T*>(bytes)[i]; }
};

/// The storage of a class that was constructed without any.
template <class Storage>
Storage& private_storage() {
  __shared__ Storage temp_storage;
  return temp_storage;
}

constexpr unsigned low_lanes(unsigned count) {
  return count >= warp_size ? whole_warp : (1U << count) - 1;
}

/// The lanes of this thread's warp. A block's last warp may be short.
inline unsigned lanes_in_block(unsigned threads) {
  return low_lanes(threads - (thread_rank() - lane()));
}

inline void require_block(unsigned threads) {
  if (blockDim.x * blockDim.y * blockDim.z != threads) {
    argand_stop_kernel("the block size in a CUB class's template arguments is not the launch's");
  }
}

template <class T, int Count, class Operation>
T reduce_items(const T (&items)[Count], Operation operation) {
  T total = items[0];
  for (int i = 1; i < Count; ++i) total = operation(total, items[i]);
  return total;
}

/// Combines the first `valid` values of a group of `width` lanes, in order, into its first lane.
template <class T, class Operation>
T reduce_lanes(unsigned mask, int position, int width, int valid, T value, Operation operation) {
  for (int distance = 1; distance < width; distance *= 2) {
    const bool has_partner = position + distance < min(valid, width);
    const T other = shuffle(mask, value, has_partner ? lane() + distance : lane());
    if (has_partner) value = operation(value, other);
  }
  return value;
}

}  // namespace cub::detail
