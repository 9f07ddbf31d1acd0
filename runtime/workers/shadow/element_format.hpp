#pragma once

#include "numbers/scalar.hpp"
#include "workers/ptx/syntax/type.hpp"

namespace argand::shadow {

/// What a buffer's elements are to a kernel.
struct ElementFormat {
  ScalarType type;
  bool is_half = false;  ///< `type` then says only that they have 16 bits.

  /// Of a real, or of each part of a complex number.
  ptx::Type part() const {
    return {type.is_integer() && !is_half ? ptx::Type::Kind::bits : ptx::Type::Kind::ieee,
            static_cast<std::uint8_t>(8 * type.bytes() / type.parts())};
  }
};

}  // namespace argand::shadow
