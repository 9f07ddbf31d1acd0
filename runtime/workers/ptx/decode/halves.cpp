// Arithmetic on half and bfloat16, alone and in pairs.

#include <cmath>

#include "workers/ptx/decode/families.hpp"
#include "workers/ptx/decode/float_formats.hpp"

namespace argand::ptx {
namespace {

using HalfFunction = double (*)(double, double, double);

void run_on_halves(const Step& step, HalfFunction function) {
  const Instruction& instruction = *step.instruction;
  const Options& options = instruction.options;
  for (const unsigned lane : EachLane{step.lanes}) {
    std::uint64_t result = 0;
    for (unsigned shift = 0; shift < 16U * options.type.count; shift += 16) {
      std::array<double, 3> x{};
      for (std::size_t i = 0; i < instruction.sources.size(); ++i) {
        x.at(i) = static_cast<double>(
            value_of(step.source(i, lane) >> shift, options.type, options.flushes));
      }
      result |= rounded_bits(function(x[0], x[1], x[2]), options) << shift;
    }
    step.set(instruction.results[0], lane, result);
  }
}

template <std::size_t Sources, HalfFunction Function>
void decode_half(Decoder& in) {
  in.take_float_modifiers();
  const bool is_rough = in.take("approx");
  require(in.term_count() == 1 + Sources && in.options.rounding == Rounding::nearest);
  Operands sources;
  while (sources.size() < Sources) sources.push_back(in.source(1 + sources.size(), Width::word));
  Instruction& instruction = in.add([](const Step& step) { run_on_halves(step, Function); },
                                    {in.result(0, Width::word)}, {});
  instruction.sources = sources;
  instruction.meaning = arithmetic_named(in.name());
  instruction.leeway = is_rough ? is_approximate : 0;
}

double half_sum(double a, double b, double) { return sticky_fma(a, 1, b); }
double half_difference(double a, double b, double) { return sticky_fma(a, 1, -b); }
double half_product(double a, double b, double) { return a * b; }
double half_negative(double a, double, double) { return -a; }
double half_size(double a, double, double) { return std::abs(a); }
double half_exp2(double a, double, double) { return std::exp2(a); }
double half_tanh(double a, double, double) { return std::tanh(a); }

template <bool IsLeast, bool KeepsNan>
double half_extreme(double a, double b, double) {
  return extreme_of(a, b, IsLeast, KeepsNan);
}

template <bool IsLeast>
void decode_half_extreme(Decoder& in) {
  if (in.take("NaN")) return decode_half<2, half_extreme<IsLeast, true>>(in);
  decode_half<2, half_extreme<IsLeast, false>>(in);
}

}  // namespace

const DecodeTable& half_instructions() {
  static const DecodeTable table{
      {"add", decode_half<2, half_sum>},      {"sub", decode_half<2, half_difference>},
      {"mul", decode_half<2, half_product>},  {"fma", decode_half<3, sticky_fma>},
      {"neg", decode_half<1, half_negative>}, {"abs", decode_half<1, half_size>},
      {"min", decode_half_extreme<true>},     {"max", decode_half_extreme<false>},
      {"ex2", decode_half<1, half_exp2>},     {"tanh", decode_half<1, half_tanh>}};
  return table;
}

}  // namespace argand::ptx
