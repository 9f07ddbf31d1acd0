// A shadow is a wider value beside a word of a register or of memory.
#pragma once

#include <array>
#include <optional>

#include "workers/shadow/numbers/quad.hpp"

namespace argand::shadow {

constexpr std::size_t word_bytes = 4;
constexpr std::size_t half_bytes = 2;

enum class Kind : std::uint8_t {
  plain,   ///< The bits themselves are the truth, as for an input, a constant or an integer.
  single,  ///< The word is a float.
  low,     ///< It is part of a double. Both words have the shadow, since they can travel apart.
  high,
  half,   ///< 16 bits are a `__half`,
  brain,  ///< or a `__nv_bfloat16`.
  lost,
};

/// Of a word that is a float or part of a double, or else of its lower and upper 16 bits. The truth
/// of those is a double, so two fit.
class Cell {
 public:
  Cell() = default;
  Cell(Kind kind, Scaled truth, std::uint32_t node = 0)
      : digits_(truth.digits),
        lower_(static_cast<std::uint32_t>(kind) | node << 8),
        upper_(static_cast<std::uint32_t>(truth.steps) << 8) {}

  static Cell lost(std::uint32_t reason) {
    const Cell lower(Kind::lost, {}, reason);
    return of_halves(lower, lower);
  }
  /// From the lower 16 bits of each, which must not be part of a wider number.
  static Cell of_halves(const Cell& lower, const Cell& upper) {
    Cell both;
    both.digits_ = {lower.digits_.high, upper.digits_.high};
    both.lower_ = lower.lower_;
    both.upper_ = upper.lower_;
    return both;
  }

  Kind kind() const { return static_cast<Kind>(lower_); }
  /// For a single number.
  Scaled truth() const { return {digits_, static_cast<std::int32_t>(upper_) >> 8}; }
  /// In a run that is traced.
  std::uint32_t node() const { return lower_ >> 8; }

  bool is_plain() const { return (lower_ | upper_) == 0; }
  bool fills_word() const { return kind() >= Kind::single && kind() <= Kind::high; }
  /// The ledger's, if any of it is lost. Otherwise 0.
  std::uint32_t reason() const {
    if (kind() == Kind::lost) return lower_ >> 8;
    return static_cast<Kind>(upper_) == Kind::lost ? upper_ >> 8 : 0;
  }
  /// Whatever their signs, which only a double's high word follows.
  bool has_digits_of(const Cell& other) const {
    return std::bit_cast<std::uint64_t>(digits_.high) << 1 ==
               std::bit_cast<std::uint64_t>(other.digits_.high) << 1 &&
           std::bit_cast<std::uint64_t>(digits_.low) << 1 ==
               std::bit_cast<std::uint64_t>(other.digits_.low) << 1;
  }

  /// The lower (0) or upper (1) 16 bits, moved down. Part of a wider number is lost, as `mangled`.
  Cell half(unsigned which, std::uint32_t mangled) const {
    if (fills_word()) return {Kind::lost, {}, mangled};
    const std::uint32_t tag = which == 0 ? lower_ : upper_;
    return {static_cast<Kind>(tag), {{which == 0 ? digits_.high : digits_.low}}, tag >> 8};
  }

 private:
  DoubleDouble digits_;
  // Each has a Kind in its low byte, and above that a node, or the reason why it is lost. Beside a
  // float or a double, `upper_` has the truth's scale there. Bit-fields would stall the processor.
  std::uint32_t lower_ = 0;
  std::uint32_t upper_ = 0;
};

static_assert(sizeof(Cell) == 24, "memory's shadow is six times its size");

/// Those of a value of up to 64 bits.
using Cells = std::array<Cell, 2>;

inline bool is_plain(const Cells& cells) { return cells[0].is_plain() && cells[1].is_plain(); }

inline bool is_one_double(const Cells& cells) {
  return cells[0].kind() == Kind::low && cells[1].kind() == Kind::high &&
         cells[0].has_digits_of(cells[1]);
}

/// For a float, or for a double.
inline Cells cells_of(Scaled truth, bool is_double, std::uint32_t node = 0) {
  if (!is_double) return {Cell(Kind::single, truth, node)};
  return {Cell(Kind::low, truth, node), Cell(Kind::high, truth, node)};
}

/// The truth of one such number, if it is *simple*: it has no scale, and no node.
inline std::optional<DoubleDouble> simple_truth(const Cells& cells, bool is_double) {
  const Cell top = is_double ? cells[1] : cells[0];
  const bool is_one_number = is_double ? is_one_double(cells) : top.kind() == Kind::single;
  if (!is_one_number || top.truth().steps != 0 || top.node() != 0) return std::nullopt;
  return top.truth().digits;
}

inline Cells lost_cells(std::uint32_t reason) { return {Cell::lost(reason), Cell::lost(reason)}; }

}  // namespace argand::shadow
