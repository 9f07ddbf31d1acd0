#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace argand::ptx {

/// What an instruction does to numbers, for a tool that follows them.
enum class Meaning : std::uint8_t {
  other,
  // clang-format off
  add, sub, mul, fma, div, rcp, sqrt, rsqrt, sin, cos, ex2, lg2, tanh, abs, neg, copysign, min, max,
  saturate, convert,
  equal, less, at_most, apart, unordered,
  bit_and, bit_or, bit_xor, shift_left, shift_right, insert, permute,
  copy, select, join, split, low_half, low_word, high_word, shuffle, load_parameter, store_parameter,
  // clang-format on
};

/// PTX's names for those from `add` to `convert`.
inline constexpr std::array<std::string_view, 21> arithmetic_names{
    "",    "add", "sub",  "mul", "fma", "div",      "rcp", "sqrt", "rsqrt", "sin", "cos",
    "ex2", "lg2", "tanh", "abs", "neg", "copysign", "min", "max",  "sat",   "cvt"};

constexpr bool is_arithmetic(Meaning meaning) {
  return meaning >= Meaning::add && meaning <= Meaning::convert;
}

constexpr bool is_comparison(Meaning meaning) {
  return meaning >= Meaning::equal && meaning <= Meaning::unordered;
}

constexpr Meaning arithmetic_named(std::string_view name) {
  const auto* found = std::ranges::find(arithmetic_names, name == "mad" ? "fma" : name);
  return static_cast<Meaning>((found - arithmetic_names.begin()) % arithmetic_names.size());
}

// In the mode of an `fma` that was a product and a sum.
constexpr std::uint8_t negated_product = 1;
constexpr std::uint8_t negated_addend = 2;
/// In the mode of a `convert` that rounds to a whole number.
constexpr std::uint8_t to_whole = 1;
/// In the mode of one that reads the second of a pair of halves.
constexpr std::uint8_t from_upper_half = 16;

}  // namespace argand::ptx
