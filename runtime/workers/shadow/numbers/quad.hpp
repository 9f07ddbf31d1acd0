// Between binary128 and double-double. The compiler's own conversions are calls of soft floats.
#pragma once

#include <bit>
#include <cstdint>

#include "workers/shadow/numbers/double_double.hpp"

namespace argand::shadow {

using Quad = __float128;

/// A double-double with binary128's range.
struct Scaled {
  static constexpr std::int64_t bits_a_step = 512;

  DoubleDouble digits;
  int steps = 0;  ///< 0 if the number is ordinary, infinite or NaN.
};

/// A binary128's bits. Its conversions have no branches, so a loop over lanes vectorises.
struct QuadWords {
  static constexpr int bias = 16383;
  static constexpr std::uint64_t sign = std::uint64_t{1} << 63;

  std::uint64_t low = 0;
  std::uint64_t high = 0;

  std::int64_t exponent() const { return static_cast<std::int64_t>((high & ~sign) >> 48) - bias; }
  bool is_zero() const { return ((high & ~sign) | low) == 0; }
  void scale(std::int64_t bits) { high += static_cast<std::uint64_t>(bits) << 48; }

  /// `x` must be ordinary.
  static QuadWords of(DoubleDouble x) {
    const auto bits = std::bit_cast<std::uint64_t>(x.high);
    const std::int64_t exponent = static_cast<std::int64_t>((bits & ~sign) >> 52) - 1023;
    // What `x.low` adds to the size, in last places, which are half as large below a power of two.
    const double places = x.low * std::copysign(power_of_two(112 - exponent), x.high);
    const double growth = bits << 12 == 0 ? 2 : 1;
    const auto more =
        static_cast<std::int64_t>(x.high == 0 ? 0 : places * (places < 0 ? growth : 1));
    const std::uint64_t low = (bits << 60) + more;
    const std::uint64_t size = ((bits & ~sign) >> 4) + (std::uint64_t{bias - 1023} << 48) +
                               (low < bits << 60 ? 1 : 0) - (more < 0 ? 1 : 0);
    return {low, (bits & sign) | (x.high == 0 ? 0 : size)};
  }

  /// Only if it is ordinary, and is not 0.
  DoubleDouble digits() const {
    const std::uint64_t size = (high - (std::uint64_t{bias - 1023} << 48)) << 4 | low >> 60;
    // Signed, so that a number just short of a double keeps all its bits, as one just past it does.
    const auto rest = static_cast<std::int64_t>(low << 4) >> 4;
    const auto nearest = std::bit_cast<double>((high & sign) | (size + (rest < 0 ? 1 : 0)));
    return {nearest,
            static_cast<double>(rest) * std::copysign(power_of_two(exponent() - 112), nearest)};
  }

 private:
  static double power_of_two(std::int64_t exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
  }
};

inline Quad quad_of(Scaled x) {
  const double size = std::abs(x.digits.high);
  const bool is_in_range = size >= least_ordinary && size <= 1 / least_ordinary;
  if (!is_in_range) return x.digits.high;
  QuadWords words = QuadWords::of(x.digits);
  words.scale(x.steps * Scaled::bits_a_step);
  return std::bit_cast<Quad>(words);
}

/// A subnormal, below 10^-4931, becomes a zero.
inline Scaled scaled_of(Quad x) {
  auto words = std::bit_cast<QuadWords>(x);
  const std::int64_t exponent = words.exponent();
  if (std::abs(exponent) < ordinary_exponent) return {words.digits()};
  if (exponent == -QuadWords::bias || exponent > QuadWords::bias) return {{static_cast<double>(x)}};
  const std::int64_t steps = exponent / Scaled::bits_a_step;
  words.scale(-steps * Scaled::bits_a_step);
  return {words.digits(), static_cast<int>(steps)};
}

/// Without its last bits, which are noise. A double-double keeps the error of (1 / 3) * 3, however
/// small, and a comparison must not go by that.
inline Quad without_noise(Quad x) {
  constexpr __uint128_t noise = 1 << 14;
  if (x != x) return x;  // NOLINT(misc-redundant-expression): a test for NaN
  return std::bit_cast<Quad>((std::bit_cast<__uint128_t>(x) + noise / 2) & ~(noise - 1));
}

}  // namespace argand::shadow
