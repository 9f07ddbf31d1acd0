#include "workers/ptx/decode/float_formats.hpp"

#include <pmmintrin.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "workers/ptx/decode/handlers.hpp"
#include "workers/ptx/machine/step.hpp"

namespace argand::ptx {
namespace {

struct FloatLayout {
  explicit FloatLayout(Type type) {
    fraction_bits = resolution_of(type).bits - 1;
    least_exponent = resolution_of(type).least_exponent;
    sign = std::uint64_t{1} << (type.bits - 1);
    one = std::uint64_t{1} << fraction_bits;
    infinity = sign - one;
  }

  int fraction_bits = 0;
  int least_exponent = 0;  ///< Of a normal number.
  std::uint64_t sign = 0;
  std::uint64_t one = 0;  ///< The bit above the fraction.
  std::uint64_t infinity = 0;
};

void run_in_float_mode(const Step& step) {
  const Options& options = step.instruction->options;
  const unsigned usual = _mm_getcsr();
  // Rounding is declared in the order of the processor's own codes.
  _mm_setcsr(usual | static_cast<unsigned>(options.rounding) * _MM_ROUND_DOWN |
             (options.flushes ? _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON : 0));
  step.instruction->inner(step);
  _mm_setcsr(usual);
}

}  // namespace

long double value_of(std::uint64_t bits, Type type, bool flushes) {
  const FloatLayout layout(type);
  const std::uint64_t size = bits & (layout.sign - 1);
  const auto exponent = static_cast<int>(size >> layout.fraction_bits);
  long double value = size == layout.infinity ? INFINITY : NAN;
  if (size < layout.infinity) {
    std::uint64_t digits = size % layout.one + (exponent != 0 ? layout.one : 0);
    if (flushes && exponent == 0) digits = 0;
    value = std::scalbn(static_cast<long double>(digits),
                        std::max(exponent, 1) - 1 + layout.least_exponent - layout.fraction_bits);
  }
  return (bits & layout.sign) != 0 ? -value : value;
}

std::uint64_t rounded_bits(long double value, const Options& options) {
  const FloatLayout layout(options.type);
  if (options.saturates) value = value > 0 ? std::min(value, 1.0L) : 0;
  if (std::isnan(value)) return layout.sign - 1;
  if (options.is_relu && std::signbit(value)) return 0;
  const std::uint64_t sign = std::signbit(value) ? layout.sign : 0;
  if (std::isinf(value)) return sign | layout.infinity;
  if (value == 0) return sign;

  // A value is flushed if it is still tiny once rounded with all its digits.
  const int lowest = layout.least_exponent - (options.flushes ? 1 : 0);
  const int exponent = std::max(std::ilogb(value), lowest);
  const long double scaled = std::scalbn(std::abs(value), layout.fraction_bits - exponent);
  auto digits = static_cast<std::uint64_t>(scaled);
  const long double rest = scaled - static_cast<long double>(digits);
  const bool is_nearest = options.rounding == Rounding::nearest;
  const bool is_outward = options.rounding == (sign != 0 ? Rounding::down : Rounding::up);
  if (is_nearest ? rest > 0.5L || (rest == 0.5L && digits % 2 == 1) : is_outward && rest > 0)
    ++digits;
  if (exponent < layout.least_exponent) return sign | (digits == 2 * layout.one ? layout.one : 0);
  // A carry out of the fraction raises the exponent, as it should.
  std::uint64_t size = (exponent - layout.least_exponent) * layout.one + digits;
  if (size >= layout.infinity) size = layout.infinity - (is_nearest || is_outward ? 0 : 1);
  return sign | size;
}

std::uint64_t converted_nan(std::uint64_t bits, Type from, Type to) {
  const FloatLayout source(from);
  const FloatLayout target(to);
  const std::uint64_t payload =
      bits % source.one << (64 - source.fraction_bits) >> (64 - target.fraction_bits);
  const std::uint64_t quiet = from == f64 || to == f64 ? target.one / 2 : 0;
  return ((bits & source.sign) != 0 ? target.sign : 0) | target.infinity | quiet | payload;
}

/// Rounding to odd (Boldo and Melquiond, 2008), with the error from Knuth's two-sum.
double sticky_fma(double a, double b, double c) {
  const double product = a * b;
  const double sum = product + c;
  const double part = sum - product;
  const double error = (product - (sum - part)) + (c - part);
  if (!std::isfinite(sum) || error == 0 || std::bit_cast<std::uint64_t>(sum) % 2 == 1) return sum;
  return std::nextafter(sum, std::copysign(HUGE_VAL, error));
}

std::uint64_t float_update(Atomic atomic, Type type, bool flushes, std::uint64_t old,
                           std::uint64_t given) {
  if (type == f64) return to_bits(from_bits<double>(old) + from_bits<double>(given));
  if (type == f32) {
    const auto kept = [&](float x) {
      return flushes && std::abs(x) < std::numeric_limits<float>::min() ? std::copysign(0.0F, x)
                                                                        : x;
    };
    return to_bits(as_on_gpu(kept(kept(from_bits<float>(old)) + kept(from_bits<float>(given)))));
  }
  std::uint64_t result = 0;
  for (unsigned shift = 0; shift < 16U * type.count; shift += 16) {
    const auto a = static_cast<double>(value_of(old >> shift, type));
    const auto b = static_cast<double>(value_of(given >> shift, type));
    const double value = atomic == Atomic::add ? sticky_fma(a, 1, b)
                                               : extreme_of(a, b, atomic == Atomic::min, false);
    result |= rounded_bits(value, {type}) << shift;
  }
  return result;
}

void honour_float_mode(Instruction& instruction) {
  if (instruction.options.rounding == Rounding::nearest && !instruction.options.flushes) return;
  instruction.inner = std::exchange(instruction.run, run_in_float_mode);
}

}  // namespace argand::ptx
