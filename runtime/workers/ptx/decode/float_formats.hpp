// Floats of every width as bits, for what the processor can't do itself.
#pragma once

#include "workers/ptx/machine/instruction.hpp"

namespace argand::ptx {

/// Exact. With `flushes`, a subnormal gives a zero of its sign.
long double value_of(std::uint64_t bits, Type type, bool flushes = false);

/// Rounds once, and then does what the options ask: flush, saturate or drop a negative value.
std::uint64_t rounded_bits(long double value, const Options& options);

/// A NaN with its sign, and as much of its payload as fits.
std::uint64_t converted_nan(std::uint64_t bits, Type from, Type to);

/// a * b + c for halves, in a double that rounds to them as the exact value would.
double sticky_fma(double a, double b, double c);

/// What min and max give. NaN loses unless `keeps_nan`, and -0 is less than +0.
template <class T>
constexpr T extreme_of(T a, T b, bool is_least, bool keeps_nan) {
  if (a != a) return keeps_nan ? a : b;  // NOLINT(misc-redundant-expression): a test for NaN
  if (b != b) return keeps_nan ? b : a;  // NOLINT(misc-redundant-expression)
  const bool is_less = a == b ? __builtin_signbit(a) != 0 : a < b;
  return is_less == is_least ? a : b;
}

/// What an atomic on floats leaves in memory.
std::uint64_t float_update(Atomic atomic, Type type, bool flushes, std::uint64_t old,
                           std::uint64_t given);

/// Makes the processor round and flush as the instruction's options say, while its handler runs.
void honour_float_mode(Instruction& instruction);

/// Every float operation of a GPU gives this one NaN. Doubles keep their payloads.
constexpr float as_on_gpu(float x) {
  return x != x ? std::bit_cast<float>(0x7fffffffU) : x;  // NOLINT(misc-redundant-expression)
}
constexpr double as_on_gpu(double x) { return x; }

}  // namespace argand::ptx
