#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace argand::ptx {

constexpr unsigned warp_size = 32;
constexpr unsigned most_warps = 32;  ///< In a block.

/// A bit for each lane of a warp.
using Mask = std::uint32_t;
constexpr Mask all_lanes = ~Mask{0};

template <class T>
using Lanes = std::array<T, warp_size>;

constexpr Mask lane_bit(unsigned lane) { return Mask{1} << lane; }
constexpr bool has_lane(Mask mask, unsigned lane) { return (mask & lane_bit(lane)) != 0; }
constexpr unsigned first_lane(Mask mask) { return std::countr_zero(mask); }

/// A loop that looks a lane's bit up here vectorises, where one that shifts may not.
inline constexpr Lanes<Mask> lane_bits = [] {
  Lanes<Mask> bits{};
  for (unsigned lane = 0; lane < warp_size; ++lane) bits.at(lane) = lane_bit(lane);
  return bits;
}();

/// Whether loops over lanes may use wide vectors, and fused multiply-adds.
inline bool has_avx2() {
  static const bool has = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  return has;
}

/// For `for (const unsigned lane : EachLane{mask})`.
struct EachLane {
  Mask left;

  EachLane begin() const { return *this; }
  static EachLane end() { return {0}; }
  bool operator==(const EachLane&) const = default;
  unsigned operator*() const { return first_lane(left); }
  void operator++() { left &= left - 1; }
};

template <class Test>
bool any_lane(Mask lanes, Test test) {
  while (lanes != 0 && !test(first_lane(lanes))) lanes &= lanes - 1;
  return lanes != 0;
}

}  // namespace argand::ptx
