#include "workers/ptx/decode/families.hpp"

namespace argand::ptx {
namespace {

using std::uint32_t, std::uint64_t;

template <class Operation>
void run_on_predicates(const Step& step) {
  const Operands& sources = step.instruction->sources;
  step.set_predicate(step.instruction->results[0],
                     Operation()(step.predicate(sources[0]), step.predicate(sources[1])),
                     step.lanes);
}

template <class Operation, Meaning Means>
void decode_logic(Decoder& in) {
  const Type type = in.take_type();
  const Width width = type.is_predicate() ? Width::predicate : width_for(type.bytes());
  const Operand target = in.result(0, width);
  const OperandList sources{in.source(1, width), in.name() == "not"
                                                     ? in.constant(~uint64_t{0}, width)
                                                     : in.source(2, width)};
  if (width == Width::predicate) in.add(run_on_predicates<Operation>, {target}, sources);
  if (width == Width::word)
    in.compute([](uint32_t a, uint32_t b) { return Operation()(a, b); }, target, sources);
  if (width == Width::wide)
    in.compute([](uint64_t a, uint64_t b) { return Operation()(a, b); }, target, sources);
  in.means(Means);
}

void decode_logical_not(Decoder& in) {
  with_unsigned(in.take_type(), [&]<class T>(T) {
    in.compute([](const Options&, T a) { return static_cast<T>(a == 0); });
  });
}

void decode_truth_table(Decoder& in) {
  in.take_type();
  in.compute([](const Options&, uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
    uint32_t result = 0;
    for (const unsigned row : EachLane{table & 0xff})
      result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
    return result;
  });
}

void decode_left_shift(Decoder& in) {
  with_unsigned(in.take_type(), [&]<class T>(T) {
    in.compute([](T a, uint32_t by) {
      constexpr uint32_t bits = 8 * sizeof(T);
      return static_cast<T>(Storage<T>{a} << Storage<T>{by % bits} &
                            (by < bits ? ~Storage<T>{0} : 0));
    });
  });
  in.means(Meaning::shift_left);
}

void decode_right_shift(Decoder& in) {
  with_integer(in.take_type(), [&]<class T>(T) {
    in.compute([](T a, uint32_t by) {
      constexpr uint32_t last = 8 * sizeof(T) - 1;
      const auto shifted = static_cast<T>(a >> (by < last ? by : last));
      return std::is_signed_v<T> || by <= last ? shifted : T{0};
    });
  });
  in.means(Meaning::shift_right);
}

void decode_funnel_shift(Decoder& in) {
  in.take_type();
  in.options.mode = in.require_one_of("l r");
  in.options.saturates = in.require_one_of("wrap clamp") == 1;
  in.compute([](const Options& options, uint32_t low, uint32_t high, uint32_t by) {
    by = options.saturates ? std::min(by, 32U) : by % 32;
    return static_cast<uint32_t>((uint64_t{high} << 32 | low) >>
                                 (options.mode == 0 ? 32 - by : by));
  });
}

void decode_count(Decoder& in) {
  with_unsigned(in.take_type(), [&]<class T>(T) {
    if (in.name() == "popc") in.compute([](const Options&, T a) { return std::popcount(a); });
    if (in.name() == "clz") in.compute([](const Options&, T a) { return std::countl_zero(a); });
    if (in.name() != "brev") return;
    in.compute([](const Options&, T a) {
      T reversed = 0;
      for (std::size_t i = 0; i < 8 * sizeof(T); ++i) reversed = reversed << 1 | (a >> i & 1);
      return reversed;
    });
  });
}

void decode_find_top(Decoder& in) {
  in.options.mode = in.take("shiftamt") ? 1 : 0;
  with_unsigned(in.take_type(), [&]<class T>(T) {
    in.compute([](const Options& options, T a) -> int {
      if (options.type.is_signed() && std::countl_zero(a) == 0) a = ~a;
      if (a == 0) return -1;
      return options.mode == 1 ? std::countl_zero(a) : static_cast<int>(std::bit_width(a)) - 1;
    });
  });
}

void decode_find_nth(Decoder& in) {
  in.take_type();
  in.compute([](const Options&, uint32_t mask, uint32_t base, std::int32_t offset) -> uint32_t {
    if (offset == 0) return base < 32 && has_lane(mask, base) ? base : all_lanes;
    std::int64_t left = std::abs(std::int64_t{offset});
    for (uint32_t at = base; at < 32; at += offset > 0 ? 1 : -1) {
      if (has_lane(mask, at) && --left == 0) return at;
    }
    return all_lanes;
  });
}

uint64_t low_bits(uint32_t count) {
  return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

/// A GPU reads a byte of a field's start and of its length, but all their bits for a wide value.
template <class T>
uint32_t field_number(uint32_t number) {
  return sizeof(T) == 8 ? std::min(number, 255U) : number & 0xff;
}

void decode_extract(Decoder& in) {
  with_unsigned(in.take_type(), [&]<class T>(T) {
    in.compute([](const Options& options, T a, uint32_t start, uint32_t length) -> T {
      constexpr uint32_t bits = 8 * sizeof(T);
      start = field_number<T>(start);
      length = field_number<T>(length);
      if (length == 0) return 0;
      const bool is_negative =
          options.type.is_signed() && (a >> std::min(start + length - 1, bits - 1) & 1) != 0;
      const uint64_t field = start < bits ? low_bits(std::min(length, bits - start)) : 0;
      return (a >> start % bits & field) | (is_negative ? ~field : 0);
    });
  });
}

void decode_insert(Decoder& in) {
  with_unsigned(in.take_type(), [&]<class T>(T) {
    in.compute([](const Options&, T a, T into, uint32_t start, uint32_t length) -> T {
      start = field_number<T>(start);
      if (start >= 8 * sizeof(T)) return into;
      const uint64_t field = low_bits(field_number<T>(length)) << start;
      return (into & ~field) | (uint64_t{a} << start & field);
    });
  });
  in.means(Meaning::insert);
}

void decode_mask(Decoder& in) {
  in.take_type();
  in.options.saturates = in.require_one_of("wrap clamp") == 1;
  in.options.mode = in.name() == "bmsk" ? 1 : 0;
  in.compute([](const Options& options, uint32_t a, uint32_t length) -> uint32_t {
    const auto limited = [&](uint32_t n) { return options.saturates ? std::min(n, 32U) : n % 32; };
    const uint64_t field = low_bits(limited(length));
    if (options.mode == 1) return field << limited(a);
    const bool is_negative = options.type.is_signed() && (a & (field + 1) >> 1) != 0;
    return is_negative ? a | ~field : a & field;
  });
}

void decode_permute(Decoder& in) {
  in.take_type();
  in.options.mode = in.take_one_of("f4e b4e rc8 ecl ecr rc16").value_or(-1) + 1;
  in.compute([](const Options& options, uint32_t low, uint32_t high, uint32_t selectors) {
    constexpr std::array<std::array<uint32_t, 4>, 6> modes{{{0x3210, 0x4321, 0x5432, 0x6543},
                                                            {0x5670, 0x6701, 0x7012, 0x0123},
                                                            {0x0000, 0x1111, 0x2222, 0x3333},
                                                            {0x3210, 0x3211, 0x3222, 0x3333},
                                                            {0x0000, 0x1110, 0x2210, 0x3210},
                                                            {0x1010, 0x3232, 0x1010, 0x3232}}};
    if (options.mode != 0) selectors = modes.at(options.mode - 1).at(selectors % 4);
    uint32_t result = 0;
    for (unsigned i = 0; i < 4; ++i) {
      const uint32_t selector = selectors >> 4 * i;
      uint32_t byte = (uint64_t{high} << 32 | low) >> 8 * (selector % 8) & 0xff;
      if ((selector & 8) != 0) byte = byte >= 0x80 ? 0xff : 0;
      result |= byte << 8 * i;
    }
    return result;
  });
  if (in.options.mode == 0) in.means(Meaning::permute);
}

}  // namespace

const DecodeTable& bit_instructions() {
  static const DecodeTable table{{"and", decode_logic<std::bit_and<>, Meaning::bit_and>},
                                 {"or", decode_logic<std::bit_or<>, Meaning::bit_or>},
                                 {"xor", decode_logic<std::bit_xor<>, Meaning::bit_xor>},
                                 {"not", decode_logic<std::bit_xor<>, Meaning::bit_xor>},
                                 {"cnot", decode_logical_not},
                                 {"lop3", decode_truth_table},
                                 {"shl", decode_left_shift},
                                 {"shr", decode_right_shift},
                                 {"shf", decode_funnel_shift},
                                 {"popc", decode_count},
                                 {"clz", decode_count},
                                 {"brev", decode_count},
                                 {"bfind", decode_find_top},
                                 {"fns", decode_find_nth},
                                 {"bfe", decode_extract},
                                 {"bfi", decode_insert},
                                 {"bmsk", decode_mask},
                                 {"szext", decode_mask},
                                 {"prmt", decode_permute}};
  return table;
}

}  // namespace argand::ptx
