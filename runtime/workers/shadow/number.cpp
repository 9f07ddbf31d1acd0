#include "workers/shadow/number.hpp"

#include "workers/ptx/decode/float_formats.hpp"

namespace argand::shadow {
namespace {

Kind kind_for(ptx::Type type) {
  if (type.kind == ptx::Type::Kind::brain) return Kind::brain;
  return type.is_half() ? Kind::half : Kind::single;
}

Number integer_number(std::uint64_t bits, ptx::Type type) {
  bits = ptx::extended(bits, type);
  const Quad whole = type.is_signed() ? static_cast<Quad>(static_cast<std::int64_t>(bits))
                                      : static_cast<Quad>(bits);
  return {whole, static_cast<double>(whole)};
}

/// The cell with the number's truth, if the cells are of one such number.
std::optional<Cell> holder_among(const Cells& cells, std::uint64_t bits, ptx::Type type) {
  if (!type.is_float()) return std::nullopt;
  if (type.bits == 64) return is_one_double(cells) ? std::optional(cells[1]) : std::nullopt;
  if (cells[0].kind() == kind_for(type)) return cells[0];
  // A bfloat16 with 16 zeros after it is the same number as a float.
  const bool is_padded = type.bits == 32 && cells[0].kind() == Kind::plain && (bits & 0xffff) == 0;
  const Cell upper = cells[0].half(1, 0);
  return is_padded && upper.kind() == Kind::brain ? std::optional(upper) : std::nullopt;
}

}  // namespace

double float_value(std::uint64_t bits, ptx::Type type, unsigned part) {
  if (type.bits == 64) return std::bit_cast<double>(bits);
  if (type.bits == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  return static_cast<double>(ptx::value_of(bits >> 16 * part, type));
}

Number number_in(const Cells& cells, std::uint64_t bits, ptx::Type type, std::uint32_t mangled,
                 unsigned part) {
  const Cells own{type.bits <= 16 ? cells[0].half(part, mangled) : cells[0],
                  type.bits == 64 ? cells[1] : Cell{}};
  Number number =
      type.is_float() ? Number{.value = float_value(bits, type, part)} : integer_number(bits, type);
  if (is_plain(own)) {
    if (type.is_float()) number.truth = quad_of({{number.value}});
  } else if (const std::optional<Cell> holder = holder_among(own, bits, type)) {
    number.truth = quad_of(holder->truth());
    number.node = holder->node();
  } else {
    const std::uint32_t reason = std::max(own[0].reason(), own[1].reason());
    number.reason = reason != 0 ? reason : mangled;
  }
  return number;
}

Cells cells_of(const Number& number, ptx::Type type) {
  if (number.reason != 0) return lost_cells(number.reason);
  if (type.is_half())
    return {Cell(kind_for(type), {{static_cast<double>(number.truth)}}, number.node)};
  return cells_of(scaled_of(number.truth), type.bits == 64, number.node);
}

}  // namespace argand::shadow
