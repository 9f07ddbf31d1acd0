// Moves and conversions, of values and of addresses.

#include <cmath>

#include "base/text.hpp"
#include "workers/ptx/decode/families.hpp"
#include "workers/ptx/decode/float_formats.hpp"

namespace argand::ptx {
namespace {

using std::int32_t, std::int64_t, std::uint32_t, std::uint64_t;

void run_pack(const Step& step) {
  const Instruction& instruction = *step.instruction;
  const std::size_t bits = instruction.options.type.bits / instruction.sources.size();
  for (const unsigned lane : EachLane{step.lanes}) {
    uint64_t packed = 0;
    for (std::size_t i = 0; i < instruction.sources.size(); ++i)
      packed |= (step.source(i, lane) & ((uint64_t{1} << bits) - 1)) << i * bits;
    step.set(instruction.results[0], lane, packed);
  }
}

void run_unpack(const Step& step) {
  const Instruction& instruction = *step.instruction;
  const std::size_t bits = instruction.options.type.bits / instruction.results.size();
  for (const unsigned lane : EachLane{step.lanes}) {
    const uint64_t packed = step.source(0, lane);
    for (std::size_t i = 0; i < instruction.results.size(); ++i)
      step.set(instruction.results[i], lane, packed >> i * bits & ((uint64_t{1} << bits) - 1));
  }
}

void pack(Decoder& in, Operand whole, std::span<const Term> parts) {
  Operands sources;
  for (const Term& part : parts) sources.push_back(in.source(part, Width::word));
  if (whole.width == Width::wide && parts.size() == 2) {
    in.compute([](uint32_t low, uint32_t high) { return uint64_t{high} << 32 | low; }, whole,
               {sources[0], sources[1]});
    in.means(Meaning::join);
  } else {
    in.add(run_pack, {whole}, {}).sources = sources;
    if (in.options.type.bits == 16 * parts.size()) in.means(Meaning::join);
  }
}

void unpack(Decoder& in, Operand whole, std::span<const Term> parts) {
  Operands results;
  for (const Term& part : parts) results.push_back(in.result(part, Width::word));
  if (whole.width == Width::wide && parts.size() == 2) {
    in.compute([](uint64_t a) { return static_cast<uint32_t>(a); }, results[0], {whole});
    in.means(Meaning::low_word);
    in.compute([](uint64_t a) { return static_cast<uint32_t>(a >> 32); }, results[1], {whole});
    in.means(Meaning::high_word);
  } else {
    in.add(run_unpack, {}, {whole}).results = results;
    if (in.options.type.bits == 16 * parts.size()) in.means(Meaning::split);
  }
}

void move_vector(Decoder& in, Type type, bool packs) {
  const Term& whole = in.term(packs ? 0 : 1);
  const std::span<const Term> parts = in.term(packs ? 1 : 0).parts;
  require((parts.size() == 2 || parts.size() == 4) && type.bits >= 16 && type.count == 1);
  if (type.bits != 128) {
    const Width width = width_for(type.bytes());
    return packs ? pack(in, in.result(whole, width), parts)
                 : unpack(in, in.source(whole, width), parts);
  }
  in.options.type.bits = 64;
  for (std::size_t i = 0; i < 2; ++i) {
    const Operand half = in.halves(whole).at(i);
    if (parts.size() == 4) {
      (packs ? pack : unpack)(in, half, parts.subspan(2 * i, 2));
    } else if (packs) {
      in.copy(half, in.source(parts[i], Width::wide));
    } else {
      in.copy(in.result(parts[i], Width::wide), half);
    }
  }
}

/// It only has to move forward, so that a loop that waits on it ends.
void run_read_clock(const Step& step) {
  thread_local uint64_t ticks = 0;
  ticks += 100;
  for (const unsigned lane : EachLane{step.lanes})
    step.set(step.instruction->results[0], lane, ticks);
}

void decode_move(Decoder& in) {
  const Type type = in.take_type();
  if (in.term(0).form == Term::Form::vector) return move_vector(in, type, false);
  if (in.term(1).form == Term::Form::vector) return move_vector(in, type, true);
  if (type.bits == 128) {
    for (std::size_t i = 0; i < 2; ++i)
      in.copy(in.halves(in.term(0)).at(i), in.halves(in.term(1)).at(i));
  } else if (is_one_of(in.term(1).name, "%clock %clock64 %globaltimer")) {
    in.add(run_read_clock, {in.loose_result(in.term(0), type)}, {});
  } else {
    in.copy(in.loose_result(in.term(0), type), in.loose_source(in.term(1), type));
  }
}

long double whole_number(long double x, Rounding rounding) {
  if (rounding == Rounding::nearest) return std::nearbyint(x);
  if (rounding == Rounding::toward_zero) return std::trunc(x);
  return rounding == Rounding::down ? std::floor(x) : std::ceil(x);
}

bool keeps_payload(Type from, Type to) {
  return from == f64 || to == f64 || (from.kind == Type::Kind::brain && to == f32);
}

/// Any type to any other, through a long double, which holds them all.
uint64_t convert(const Options& options, uint64_t bits) {
  const Type to = options.type;
  const Type from = options.from;
  long double value = 0;
  if (from.is_float()) {
    value = value_of(bits, from, options.flushes && from == f32);
  } else {
    bits = extended(bits, from);
    if (!to.is_float() && !options.saturates) return extended(bits, to);
    value = from.is_signed() ? static_cast<long double>(static_cast<int64_t>(bits)) : bits;
  }
  if (options.mode == to_whole) value = whole_number(value, options.rounding);
  if (std::isnan(value) && to.is_float() && !options.saturates && keeps_payload(from, to)) {
    // Flushing is a float operation of its own, which gives the usual NaN.
    return converted_nan(options.flushes && from == f32 ? INT32_MAX : bits, from, to);
  }
  if (to.is_float()) {
    Options rounding = options;
    rounding.flushes = options.flushes && to == f32;
    return rounded_bits(value, rounding);
  }
  if (std::isnan(value))
    return from == f64 || to.bits == 64 ? extended(1ULL << (to.bits - 1), to) : 0;
  const long double end = std::ldexp(1.0L, to.bits - (to.is_signed() ? 1 : 0));
  value = std::clamp(value, to.is_signed() ? -end : 0, end - 1);
  return value < 0 ? static_cast<int64_t>(value) : static_cast<uint64_t>(value);
}

template <class T>
int32_t clamped_to_int(T whole) {
  const T low = whole > T{-0x1p31} ? whole : T{-0x1p31};
  const auto inside = static_cast<int32_t>(low < T{0x1p31} ? low : T{0});
  const int32_t number = low < T{0x1p31} ? inside : INT32_MAX;
  return std::isnan(whole) && sizeof(T) == 4 ? 0 : number;
}

/// The processor's rounding mode applies to these.
template <class From>
bool add_quick_from_float(Decoder& in, Operand target, Operand source) {
  const Type to = in.options.type;
  const bool is_whole = in.options.mode == to_whole;
  if (is_whole && to == in.options.from) {
    in.compute([](From a) { return as_on_gpu(std::nearbyint(a)); }, target, {source});
  } else if (is_whole && to == Type{Type::Kind::signed_integer, 32}) {
    in.compute([](From a) { return clamped_to_int(std::nearbyint(a)); }, target, {source});
  } else if (!is_whole && to == f64 && sizeof(From) == 4 && !in.options.flushes) {
    in.compute([](float a) { return double{a}; }, target, {source});
  } else if (!is_whole && to == f32 && sizeof(From) == 8 && !in.options.flushes) {
    in.compute([](double a) { return static_cast<float>(a); }, target, {source});
  } else {
    return false;
  }
  honour_float_mode(in.symbols.routine().code.back());
  return true;
}

/// The common conversions, which vectorise. Says whether this is one.
bool add_quick_conversion(Decoder& in, Operand target, Operand source) {
  const Type to = in.options.type;
  const Type from = in.options.from;
  if (target.width != width_for(to.bytes()) || source.width != width_for(from.bytes()) ||
      to.bits < 32 || from.bits < 32 || in.options.saturates || in.options.is_relu) {
    return false;
  }
  if (from == f32) return add_quick_from_float<float>(in, target, source);
  if (from == f64) return add_quick_from_float<double>(in, target, source);
  if (to.is_float()) {
    if (from.bits == 64 || in.options.rounding != Rounding::nearest) return false;
    with_float(to, [&]<class T>(T) {
      if (from.is_signed())
        in.compute([](int32_t a) { return static_cast<T>(a); }, target, {source});
      if (!from.is_signed())
        in.compute([](uint32_t a) { return static_cast<T>(a); }, target, {source});
    });
  } else if (to.bits == from.bits) {
    in.copy(target, source);
  } else if (to.bits == 32) {
    in.compute([](uint64_t a) { return static_cast<uint32_t>(a); }, target, {source});
  } else if (from.is_signed()) {
    in.compute([](int32_t a) { return int64_t{a}; }, target, {source});
  } else {
    in.compute([](uint32_t a) { return uint64_t{a}; }, target, {source});
  }
  return true;
}

void decode_convert(Decoder& in) {
  in.take_float_modifiers();
  if (const auto whole = in.take_one_of("rni rmi rpi rzi")) {
    in.options.mode = to_whole;
    in.options.rounding = static_cast<Rounding>(*whole);
  }
  const Type to = in.take_type();
  const Type from = in.options.from = in.take_type();
  require(!to.is_predicate() && !from.is_predicate() && to.bits <= 64 && from.bits <= 64 &&
          from.count == 1 && in.term_count() == 1U + to.count);
  if (to.count == 2) {
    require(to.is_half());
    in.compute([](const Options& options, uint32_t high, uint32_t low) {
      return static_cast<uint32_t>(convert(options, high) << 16 | convert(options, low));
    });
    return in.means(Meaning::convert);
  }
  const Operand target = in.loose_result(in.term(0), to);
  const Operand source = in.loose_source(in.term(1), from);
  const auto slowly = [](const Options& options, uint64_t a) { return convert(options, a); };
  if (!add_quick_conversion(in, target, source))
    in.add(Lanewise<decltype(slowly)>::handler(), {target}, {source});
  if (to.is_float() || from.is_float()) {
    in.means(Meaning::convert);
  } else if (std::min(to.bits, from.bits) >= 32 && !in.options.saturates) {
    in.means(to.bits == from.bits ? Meaning::copy : Meaning::low_word);
  } else if (std::min(to.bits, from.bits) == 16 && !in.options.saturates) {
    in.means(Meaning::low_half);
  }
}

Address window_of(Decoder& in) {
  const std::optional<Space> space = in.take_space();
  require(space.has_value());
  if (space == Space::shared) return shared_window;
  return space == Space::local ? local_window : 0;
}

void decode_convert_address(Decoder& in) {
  const bool is_from_generic = in.take("to");
  const Address window = window_of(in);
  in.take_type();
  in.compute(
      [](Address a, Address b) { return a + b; }, in.result(0, Width::wide),
      {in.source(1, Width::wide), in.constant(is_from_generic ? -window : window, Width::wide)});
}

void decode_test_space(Decoder& in) {
  require(!in.take("const") && !in.take("param"));
  const Operand slot = in.constant(GenericSlots::slot_of(window_of(in)), Width::wide);
  in.compute(
      [](const Options&, Address address, Address wanted) {
        const Address own = GenericSlots::slot_of(address);
        return wanted != 0 ? own == wanted
                           : own == 0 || own > GenericSlots::slot_of(function_window);
      },
      in.result(0, Width::predicate), {in.source(1, Width::wide), slot});
}

}  // namespace

const DecodeTable& conversion_instructions() {
  static const DecodeTable table{{"mov", decode_move},
                                 {"cvt", decode_convert},
                                 {"cvta", decode_convert_address},
                                 {"isspacep", decode_test_space}};
  return table;
}

}  // namespace argand::ptx
