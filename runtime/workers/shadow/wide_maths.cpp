#include "workers/shadow/wide_maths.hpp"

namespace argand::shadow {
namespace {

Quad saturated(Quad x) { return x > 0 ? std::fmin(x, Quad{1}) : 0; }

Quad unclamped(const ptx::Instruction& instruction, const Arguments<Quad>& x) {
  using enum ptx::Meaning;
  const std::uint8_t mode = instruction.options.mode;
  switch (instruction.meaning) {
    case add: return x[0] + x[1];
    case sub: return x[0] - x[1];
    case mul: return x[0] * x[1];
    case fma:
      return ((mode & ptx::negated_product) != 0 ? -x[0] : x[0]) * x[1] +
             ((mode & ptx::negated_addend) != 0 ? -x[2] : x[2]);
    case div: return x[0] / x[1];
    case rcp: return 1 / x[0];
    case sqrt: return std::sqrt(x[0]);
    case rsqrt: return 1 / std::sqrt(x[0]);
    case sin: return std::sin(x[0]);
    case cos: return std::cos(x[0]);
    case ex2: return std::exp2(x[0]);
    case lg2: return std::log2(x[0]);
    case tanh: return std::tanh(x[0]);
    case abs: return std::fabs(x[0]);
    case neg: return -x[0];
    case copysign: return std::copysign(x[1], x[0]);
    case min: return std::fmin(x[0], x[1]);
    case max: return std::fmax(x[0], x[1]);
    case saturate: return saturated(x[0]);
    default: return mode == ptx::to_whole ? whole_number(x[0], instruction.options.rounding) : x[0];
  }
}

}  // namespace

Quad whole_number(Quad x, ptx::Rounding rounding) {
  x = without_noise(x);
  if (rounding == ptx::Rounding::nearest) return std::rint(x);
  if (rounding == ptx::Rounding::toward_zero) return std::trunc(x);
  return rounding == ptx::Rounding::down ? std::floor(x) : std::ceil(x);
}

Quad evaluate(const ptx::Instruction& instruction, const Arguments<Quad>& x) {
  const ptx::Options& options = instruction.options;
  const Quad value = unclamped(instruction, x);
  // A float's arithmetic is clamped by an instruction of its own.
  if (instruction.meaning != ptx::Meaning::convert && !options.type.is_half()) return value;
  if (options.saturates) return saturated(value);
  return options.is_relu && value < 0 ? 0 : value;
}

bool passes(ptx::Meaning test, Quad a, Quad b) {
  using enum ptx::Meaning;
  a = without_noise(a);
  b = without_noise(b);
  if (test == equal) return a == b;
  if (test == less) return a < b;
  if (test == at_most) return a <= b;
  const bool is_apart = a < b || b < a;
  return test == apart ? is_apart : !is_apart && a != b;
}

}  // namespace argand::shadow
