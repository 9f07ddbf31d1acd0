#pragma once

#include "execute/observations.hpp"
#include "numbers/array.hpp"
#include "workers/shadow/element_format.hpp"
#include "workers/shadow/ledger.hpp"
#include "workers/shadow/memory_shadow.hpp"
#include "workers/shadow/number.hpp"

namespace argand::shadow {

/// Reads memory's truth, between launches. The ledger counts the values whose truth is lost.
struct ShadowedRegion {
  const ptx::Region& region;
  const MemoryShadow& shadows;

  Number number_at(std::size_t place, ptx::Type type) const;
  /// A real's second part is 0.
  std::array<Number, 2> element(ElementFormat format, std::size_t index) const;

  /// That of halves is in floats.
  Array truth(ElementFormat format, const Array& values, Ledger& ledger) const;
  BufferError error(Ledger& ledger) const;
};

}  // namespace argand::shadow
