#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace argand::ptx {

/// The type that an instruction or a variable names, such as `.u32` or `.f16x2`.
struct Type {
  enum class Kind : std::uint8_t { bits, unsigned_integer, signed_integer, ieee, brain, predicate };

  Kind kind = Kind::bits;
  std::uint8_t bits = 32;  ///< Of one value.
  std::uint8_t count = 1;  ///< Of values packed in a register.

  bool operator==(const Type&) const = default;

  std::size_t bytes() const { return std::size_t{bits} * count / 8; }
  bool is_float() const { return kind == Kind::ieee || kind == Kind::brain; }
  bool is_signed() const { return kind == Kind::signed_integer; }
  bool is_half() const { return is_float() && bits == 16; }
  bool is_predicate() const { return kind == Kind::predicate; }
};

inline constexpr Type f32{Type::Kind::ieee, 32};
inline constexpr Type f64{Type::Kind::ieee, 64};

/// Of a floating type.
struct Resolution {
  int bits = 0;            ///< Of the significand.
  int least_exponent = 0;  ///< Of a normal number.

  auto operator<=>(const Resolution&) const = default;
};

inline Resolution resolution_of(Type type) {
  if (type.kind == Type::Kind::brain) return {8, -126};
  if (type.is_half()) return {11, -14};
  return type.bits == 64 ? Resolution{53, -1022} : Resolution{24, -126};
}

/// The low bits of a value, with the type's sign extended.
inline std::uint64_t extended(std::uint64_t bits, Type type) {
  const int spare = 64 - type.bits;
  return type.is_signed() ? static_cast<std::int64_t>(bits << spare) >> spare
                          : bits << spare >> spare;
}

enum class Space : std::uint8_t { generic, global, constant, shared, local, parameter, registers };

/// These take a word without its dot.
std::optional<Type> type_named(std::string_view word);
std::optional<Space> space_named(std::string_view word);

}  // namespace argand::ptx
