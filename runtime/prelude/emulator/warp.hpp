// CUDA's warp barrier, shuffles and votes, on the CPU.
#pragma once

#include "built_ins.hpp"

namespace argand::emulator {

/// The types that CUDA can shuffle. Small integers are promoted, as its overloads do.
template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// Lane `source`'s value, of any type.
template <class T>
T shuffle(unsigned mask, T value, unsigned source) {
  for (std::size_t done = 0; done < sizeof(T); done += sizeof(std::uint64_t)) {
    std::uint64_t word = 0;
    char* bytes = reinterpret_cast<char*>(&value) + done;
    const std::size_t size = min(sizeof word, sizeof(T) - done);
    memcpy(&word, bytes, size);
    word = argand_warp_operation(WarpOperation::shuffle, mask, word, source);
    memcpy(bytes, &word, size);
  }
  return value;
}

/// The first lane of this thread's part of the warp.
inline unsigned first_lane(int width) {
  if (width > warpSize || !std::has_single_bit(static_cast<unsigned>(width))) {
    argand_stop_kernel("a shuffle's width must be 1, 2, 4, 8, 16 or 32");
  }
  return lane() & -width;
}

template <class T, class Combine>
T fold_lanes(unsigned mask, T value, Combine combine) {
  const unsigned present = argand_warp_operation(WarpOperation::ballot, mask, 1, 0);
  T result = shuffle(mask, value, std::countr_zero(present));
  for (unsigned rest = present & (present - 1); rest != 0; rest &= rest - 1) {
    result = combine(result, shuffle(mask, value, std::countr_zero(rest)));
  }
  return result;
}

}  // namespace argand::emulator

inline void __syncwarp(unsigned mask = argand::emulator::whole_warp) {
  argand_warp_operation(argand::emulator::WarpOperation::sync, mask, 0, 0);
}

inline unsigned __activemask(int line = __builtin_LINE()) {
  return argand_warp_operation(argand::emulator::WarpOperation::active_mask,
                               argand::emulator::whole_warp, line, 0);
}

inline unsigned __ballot_sync(unsigned mask, int vote) {
  return argand_warp_operation(argand::emulator::WarpOperation::ballot, mask, vote != 0, 0);
}
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote == 0) == 0; }
inline int __uni_sync(unsigned mask, int vote) {
  return __any_sync(mask, vote) == __all_sync(mask, vote);
}

template <argand::emulator::Scalar T>
auto __shfl_sync(unsigned mask, T value, int source, int width = warpSize) {
  using namespace argand::emulator;
  return shuffle(mask, +value, first_lane(width) + (source & (width - 1)));
}

template <argand::emulator::Scalar T>
auto __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
  using namespace argand::emulator;
  delta %= warp_size;
  return shuffle(mask, +value, lane() >= first_lane(width) + delta ? lane() - delta : lane());
}

template <argand::emulator::Scalar T>
auto __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
  using namespace argand::emulator;
  const unsigned source = lane() + delta % warp_size;
  return shuffle(mask, +value, source < first_lane(width) + width ? source : lane());
}

template <argand::emulator::Scalar T>
auto __shfl_xor_sync(unsigned mask, T value, int lane_mask, int width = warpSize) {
  using namespace argand::emulator;
  const unsigned source = (lane() ^ lane_mask) % warp_size;
  return shuffle(mask, +value, source < first_lane(width) + width ? source : lane());
}

template <argand::emulator::Scalar T>
unsigned __match_any_sync(unsigned mask, T value) {
  unsigned same = 0;
  for (unsigned rest = __ballot_sync(mask, 1); rest != 0; rest &= rest - 1) {
    const T other = argand::emulator::shuffle(mask, value, std::countr_zero(rest));
    if (memcmp(&other, &value, sizeof(T)) == 0) same |= rest & -rest;
  }
  return same;
}

template <argand::emulator::Scalar T>
unsigned __match_all_sync(unsigned mask, T value, int* all_same) {
  *all_same = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
  return *all_same ? mask : 0;
}

#define ARGAND_WARP_REDUCE(name, T, combined)                                               \
  inline T name(unsigned mask, T value) {                                                   \
    return argand::emulator::fold_lanes(mask, value, [](T a, T b) { return T(combined); }); \
  }
ARGAND_WARP_REDUCE(__reduce_add_sync, int, unsigned(a) + unsigned(b))
ARGAND_WARP_REDUCE(__reduce_min_sync, int, min(a, b))
ARGAND_WARP_REDUCE(__reduce_max_sync, int, max(a, b))
ARGAND_WARP_REDUCE(__reduce_add_sync, unsigned, a + b)
ARGAND_WARP_REDUCE(__reduce_min_sync, unsigned, min(a, b))
ARGAND_WARP_REDUCE(__reduce_max_sync, unsigned, max(a, b))
ARGAND_WARP_REDUCE(__reduce_and_sync, unsigned, (a & b))
ARGAND_WARP_REDUCE(__reduce_or_sync, unsigned, a | b)
ARGAND_WARP_REDUCE(__reduce_xor_sync, unsigned, a ^ b)
#undef ARGAND_WARP_REDUCE
