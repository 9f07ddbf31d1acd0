#pragma once

#include <cstdint>

namespace argand {

/// SplitMix64, by index, so that values depend on neither the library nor the number of cores.
constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t index) {
  const auto mix = [](std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
  };
  return mix(mix(seed) + (index + 1) * 0x9E3779B97F4A7C15);
}

/// Uniform in [0, 1).
constexpr double random_share(std::uint64_t seed, std::uint64_t index) {
  return static_cast<double>(random_bits(seed, index) >> 11) * 0x1p-53;
}

}  // namespace argand
