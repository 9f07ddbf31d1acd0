// Comparisons, and the choices that they drive.

#include <cmath>

#include "workers/ptx/decode/families.hpp"
#include "workers/ptx/decode/float_formats.hpp"

namespace argand::ptx {
namespace {

/// Every comparison is one of a few tests, perhaps with its operands swapped or its result negated.
struct Comparison {
  Meaning test = Meaning::equal;
  bool swaps = false;
  bool negates = false;
};

Comparison take_comparison(Decoder& in) {
  using enum Meaning;
  // clang-format off
  constexpr std::array<Comparison, 18> comparisons{{
      {equal}, {apart}, {less}, {at_most}, {less, true}, {at_most, true},
      {less}, {at_most}, {less, true}, {at_most, true},
      {apart, false, true}, {equal, false, true}, {at_most, true, true}, {less, true, true},
      {at_most, false, true}, {less, false, true}, {unordered, false, true}, {unordered}}};
  // clang-format on
  return comparisons.at(
      in.require_one_of("eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan"));
}

template <class T>
void add_test(Decoder& in, Meaning test, Operand target, OperandList pair) {
  if (test == Meaning::equal) in.compute([](T a, T b) { return a == b; }, target, pair);
  if (test == Meaning::less) in.compute([](T a, T b) { return a < b; }, target, pair);
  if (test == Meaning::at_most) in.compute([](T a, T b) { return a <= b; }, target, pair);
  if constexpr (std::is_floating_point_v<T>) {
    if (test == Meaning::apart)
      in.compute([](T a, T b) { return std::islessgreater(a, b); }, target, pair);
    if (test == Meaning::unordered)
      in.compute([](T a, T b) { return std::isunordered(a, b); }, target, pair);
    in.means(test);
    honour_float_mode(in.symbols.routine().code.back());
  } else {
    require(test <= Meaning::at_most);
  }
}

/// One half of a register, as a float.
Operand widened_half(Decoder& in, Operand source, Type type, unsigned half) {
  const Operand value = in.temporary(Width::word);
  in.options.from = type;
  in.options.mode = from_upper_half * half;
  Instruction& widening = in.compute(
      [](const Options& options, std::uint32_t bits) {
        return static_cast<float>(value_of(bits >> options.mode, options.from, options.flushes));
      },
      value, {source});
  widening.meaning = Meaning::convert;
  widening.options.type = f32;
  return value;
}

/// Compares the statement's first two sources, or one half of each.
void compare_into(Decoder& in, Operand target, Comparison comparison, Type type, unsigned half) {
  const Width width = width_for(type.bytes());
  Operand a = in.source(comparison.swaps ? 2 : 1, width);
  Operand b = in.source(comparison.swaps ? 1 : 2, width);
  if (type.is_half()) {
    a = widened_half(in, a, type, half);
    b = widened_half(in, b, type, half);
    type = f32;
  }
  if (!type.is_float() && comparison.test == Meaning::apart)
    comparison = {Meaning::equal, false, true};
  target.is_negated = comparison.negates;
  const auto add = [&]<class T>(T) { add_test<T>(in, comparison.test, target, {a, b}); };
  if (type.is_float()) return with_float(type, add);
  with_integer(type, add);
}

/// Applies the statement's `.and`, `.or` or `.xor`, if it has one.
void combine_into(Decoder& in, Operand target, Operand outcome, std::optional<std::size_t> logic) {
  if (!logic) return in.copy(target, outcome);
  in.options.mode = *logic;
  in.compute([](const Options& options, bool a,
                bool b) { return std::array{a && b, a || b, a != b}.at(options.mode); },
             target, {outcome, in.source(3, Width::predicate)});
}

void decode_set_predicate(Decoder& in) {
  const Comparison comparison = take_comparison(in);
  const std::optional<std::size_t> logic = in.take_one_of("and or xor");
  in.options.flushes = in.take("ftz");
  const Type type = in.take_type();
  const Term& targets = in.term(0);
  const bool is_pair = targets.form == Term::Form::pair;
  if (!logic && !is_pair)
    return compare_into(in, in.result(0, Width::predicate), comparison, type, 0);

  const Operand first = in.temporary(Width::predicate);
  compare_into(in, first, comparison, type, 0);
  if (!is_pair) return combine_into(in, in.result(0, Width::predicate), first, logic);
  Operand second = type.count == 2 ? in.temporary(Width::predicate) : first;
  if (type.count == 2) compare_into(in, second, comparison, type, 1);
  second.is_negated = type.count != 2;
  // The first target may be the predicate that the second is combined with.
  const Operand kept = in.temporary(Width::predicate);
  combine_into(in, kept, second, logic);
  combine_into(in, in.result(targets.parts[0], Width::predicate), first, logic);
  in.copy(in.result(targets.parts[1], Width::predicate), kept);
}

void add_choice(Decoder& in, Operand target, Operand yes, Operand no, Operand condition) {
  const auto add = [&]<class T>(T) {
    in.compute([](T a, T b, bool c) { return b ^ ((a ^ b) & (c ? ~T{0} : 0)); }, target,
               {yes, no, condition});
  };
  target.width == Width::wide ? add(std::uint64_t{}) : add(std::uint32_t{});
  in.means(Meaning::select);
}

/// The result is 1.0, or all ones, for each value compared.
void decode_set(Decoder& in) {
  const Comparison comparison = take_comparison(in);
  const std::optional<std::size_t> logic = in.take_one_of("and or xor");
  in.options.flushes = in.take("ftz");
  const Type result = in.take_type();
  const Type type = in.take_type();
  std::uint64_t truth = type.count == 2 ? 0xffff : 0xffffffff;
  if (result.is_float()) truth = rounded_bits(1, {result});
  std::array<Operand, 2> parts{in.temporary(Width::word), in.constant(0, Width::word)};
  for (unsigned half = 0; half < type.count; ++half) {
    const Operand outcome = in.temporary(Width::predicate);
    compare_into(in, outcome, comparison, type, half);
    if (logic) combine_into(in, outcome, outcome, logic);
    if (half == 1) parts[1] = in.temporary(Width::word);
    add_choice(in, parts.at(half), in.constant(truth << 16 * half, Width::word),
               in.constant(0, Width::word), outcome);
  }
  in.compute([](std::uint32_t a, std::uint32_t b) { return a | b; }, in.result(0, Width::word),
             {parts[0], parts[1]});
}

void decode_select(Decoder& in) {
  const Width width = width_for(in.take_type().bytes());
  Operand condition;
  if (in.name() == "selp") {
    condition = in.source(3, Width::predicate);
  } else {
    condition = in.temporary(Width::predicate);
    in.options.flushes = in.take("ftz");
    const OperandList pair{in.constant(0, Width::word), in.source(3, Width::word)};
    const bool is_float = in.take_type() == f32;
    if (is_float) add_test<float>(in, Meaning::at_most, condition, pair);
    if (!is_float) add_test<std::int32_t>(in, Meaning::at_most, condition, pair);
  }
  add_choice(in, in.result(0, width), in.source(1, width), in.source(2, width), condition);
}

}  // namespace

const DecodeTable& comparison_instructions() {
  static const DecodeTable table{{"setp", decode_set_predicate},
                                 {"set", decode_set},
                                 {"selp", decode_select},
                                 {"slct", decode_select}};
  return table;
}

}  // namespace argand::ptx
