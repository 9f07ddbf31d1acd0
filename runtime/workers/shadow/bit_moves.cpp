#include "workers/shadow/bit_moves.hpp"

namespace argand::shadow {
namespace {

/// One lane of an instruction. It sees values as *pieces* of 16 bits, counted from the lowest.
class BitMove {
 public:
  BitMove(const Followed& now, unsigned lane) : now_(now), lane_(lane) {}

  /// For one word of one of the instruction's results.
  Cell result(std::size_t index, unsigned word) const {
    const ptx::Meaning meaning = now_.instruction().meaning;
    if (meaning >= ptx::Meaning::bit_and && meaning <= ptx::Meaning::bit_xor) return masked(word);
    const std::optional<Piece> lower = origin(index, 2 * word);
    const std::optional<Piece> upper = origin(index, 2 * word + 1);
    if (!lower || !upper) return mangled();
    if (lower->source == upper->source && lower->place % 2 == 0 && upper->place == lower->place + 1)
      return cell(lower->source, lower->place / 2);
    return Cell::of_halves(half(*lower), half(*upper));
  }

 private:
  struct Piece {
    std::size_t source = 0;
    unsigned place = 0;  ///< One past the source's end is filling, and has no shadow.
  };
  static constexpr Piece filling{0, 4};

  Cell cell(std::size_t source, unsigned word) const {
    return word < 2 ? now_.frame.source(now_.instruction().sources[source])[lane_][word] : Cell{};
  }
  Cell half(Piece piece) const {
    return cell(piece.source, piece.place / 2).half(piece.place % 2, now_.mangled());
  }
  std::uint32_t bits(std::size_t source, unsigned word = 0) const {
    return now_.step.source(source, lane_) >> 32 * word;
  }

  /// Where a piece of a result comes from, if the instruction only moves pieces.
  std::optional<Piece> origin(std::size_t index, unsigned place) const {
    using enum ptx::Meaning;
    const ptx::Instruction& instruction = now_.instruction();
    const unsigned count = instruction.options.type.bits / 16;
    const auto is_whole = [&](std::size_t source) { return bits(source) % 16 == 0; };
    const auto shifted = [&](unsigned from) { return from < count ? Piece{0, from} : filling; };
    switch (instruction.meaning) {
      case copy: return Piece{0, place};
      case join: {
        const unsigned each = count / instruction.sources.size();
        return Piece{place / each, place % each};
      }
      case split: return place == 0 ? Piece{0, static_cast<unsigned>(index)} : filling;
      case low_half: return place == 0 ? Piece{} : filling;
      case low_word: return place < 2 ? Piece{0, place} : filling;
      case high_word: return Piece{0, place + 2};
      case shift_left:
        if (is_whole(1)) return shifted(place - bits(1) / 16);
        break;
      case shift_right:
        if (is_whole(1)) return shifted(place + bits(1) / 16);
        break;
      case insert:
        if (const unsigned from = place - bits(2) / 16; is_whole(2) && is_whole(3))
          return from < bits(3) / 16 ? Piece{0, from} : Piece{1, place};
        break;
      case permute:
        // The two bytes must be those of one piece, in order.
        if (const unsigned bytes = bits(2) >> 8 * place & 0xff;
            bytes % 0x22 == 0x10 && bytes <= 0x76)
          return Piece{bytes / 0x22 / 2, bytes / 0x22 % 2};
        break;
      default: break;
    }
    return std::nullopt;
  }

  Cell mangled() const {
    for (std::size_t source = 0; source < now_.instruction().sources.size(); ++source) {
      for (unsigned word = 0; word < 2; ++word) {
        if (const std::uint32_t reason = cell(source, word).reason()) return Cell::lost(reason);
      }
    }
    return Cell::lost(now_.mangled());
  }

  Cell masked(unsigned word) const {
    const Cells cells{cell(0, word), cell(1, word)};
    if (cells[0].fills_word() || cells[1].fills_word())
      return masked(cells, {bits(0, word), bits(1, word)}, 1U << 31);
    const auto masked_half = [&](unsigned which) {
      const auto piece = [&](std::size_t source) {
        return bits(source, word) >> 16 * which & 0xffff;
      };
      return masked({cells[0].half(which, 0), cells[1].half(which, 0)}, {piece(0), piece(1)},
                    1U << 15);
    };
    return Cell::of_halves(masked_half(0), masked_half(1));
  }

  /// For the two sources' words, or pieces, whose top bit is `sign`.
  Cell masked(const Cells& cells, std::array<std::uint32_t, 2> values, std::uint32_t sign) const {
    const std::size_t source = cells[0].is_plain() ? 1 : 0;
    const Cell& number = cells.at(source);
    if (number.is_plain()) return number;
    if (!cells.at(1 - source).is_plain()) return mangled();
    const ptx::Meaning meaning = now_.instruction().meaning;
    const bool is_and = meaning == ptx::Meaning::bit_and;
    const std::uint32_t all = sign | (sign - 1);
    const std::uint32_t changed = values.at(1 - source) ^ (is_and ? all : 0);
    if (changed == 0) return number;
    if (is_and && changed == all) return {};
    if (number.kind() == Kind::low || number.kind() == Kind::lost) return mangled();
    if (is_and && changed == sign - 1) {
      const bool agrees = std::signbit(number.truth().digits.high) == (values.at(source) >= sign);
      return agrees ? Cell{} : Cell::lost(now_.reason(Doubt::Cause::branch));
    }
    if (changed != sign) return mangled();
    const Cell size =
        meaning == ptx::Meaning::bit_xor ? number : with_sign<ptx::Meaning::abs>(number);
    return is_and ? size : with_sign<ptx::Meaning::neg>(size);
  }

  template <ptx::Meaning Change>
  Cell with_sign(const Cell& number) const {
    Scaled truth = number.truth();
    if (Change == ptx::Meaning::neg || std::signbit(truth.digits.high))
      truth.digits = -truth.digits;
    if (!now_.records.tape) return {number.kind(), truth};
    static const ptx::Instruction change{.meaning = Change};
    Tape& tape = *now_.records.tape;
    Node node = now_.node(quad_of(truth), tape[number.node()].type);
    node.instruction = &change;
    node.value = static_cast<double>(evaluate(change, {tape[number.node()].value}));
    return {number.kind(), truth, tape.add(node, std::array{Number{.node = number.node()}})};
  }

  const Followed& now_;
  unsigned lane_;
};

/// Says whether the instruction is a move or a choice of whole registers, and follows it if so.
bool follow_copy(const Followed& now) {
  const ptx::Instruction& instruction = now.instruction();
  const bool is_choice = instruction.meaning == ptx::Meaning::select;
  if (!is_choice && instruction.meaning != ptx::Meaning::copy) return false;
  if (instruction.sources[0].width != instruction.results[0].width) return false;
  RegisterShadow& target = now.frame.result(instruction.results[0]);
  const ptx::Mask first = is_choice ? now.step.predicate(instruction.sources[2]) : ptx::all_lanes;
  target.copy(now.frame.source(instruction.sources[0]), now.step.lanes & first);
  if (is_choice) target.copy(now.frame.source(instruction.sources[1]), now.step.lanes & ~first);
  return true;
}

}  // namespace

void follow_bits(const Followed& now) {
  const ptx::Operands& results = now.instruction().results;
  const ptx::Mask shadowed = now.step.lanes & now.frame.shadowed(now.instruction().sources);
  now.frame.clear(results, now.step.lanes & ~shadowed);
  if (shadowed == 0 || follow_copy(now)) return;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].width == ptx::Width::predicate) continue;
    for (const unsigned lane : ptx::EachLane{shadowed}) {
      const BitMove move(now, lane);
      now.frame.result(results[i])
          .set(lane, {move.result(i, 0),
                      results[i].width == ptx::Width::wide ? move.result(i, 1) : Cell{}});
    }
  }
}

}  // namespace argand::shadow
