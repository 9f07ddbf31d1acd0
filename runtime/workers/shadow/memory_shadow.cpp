#include "workers/shadow/memory_shadow.hpp"

namespace argand::shadow {
namespace {

unsigned which_half(std::size_t place) { return place % word_bytes / half_bytes; }

/// One byte of a number is no number.
Cell byte_of(const Cell& half, std::uint32_t mangled) {
  return half.is_plain() || half.reason() != 0 ? half : Cell::lost(mangled);
}

}  // namespace

void MemoryShadow::clear(std::size_t place, std::size_t bytes, std::uint32_t mangled) {
  for (const std::size_t end = place + bytes; place < end;) {
    const std::size_t step = std::min(std::size_t{1} << std::countr_zero(place | word_bytes),
                                      std::bit_floor(end - place));
    set(place, step, {}, mangled);
    place += step;
  }
}

Cell MemoryShadow::Page::piece(std::size_t place, std::size_t bytes, std::uint32_t mangled) {
  const std::scoped_lock lock(pieces_);
  const Cell half = at(place).half(which_half(place), mangled);
  return bytes == half_bytes ? half : byte_of(half, mangled);
}

void MemoryShadow::Page::set_piece(std::size_t place, std::size_t bytes, const Cell& cell,
                                   std::uint32_t mangled) {
  const std::scoped_lock lock(pieces_);
  Cells halves{at(place).half(0, mangled), at(place).half(1, mangled)};
  Cell& own = halves.at(which_half(place));
  const Cell given = cell.half(0, mangled);
  own = bytes == half_bytes ? given : byte_of(given.is_plain() ? own : given, mangled);
  at(place) = Cell::of_halves(halves[0], halves[1]);
}

MemoryShadow::Page* MemoryShadow::add_page(std::size_t place) {
  is_untouched_ = false;
  auto fresh = std::make_unique<Page>();
  Page* another_cores = nullptr;
  return pages_[place / page_bytes].compare_exchange_strong(another_cores, fresh.get())
             ? fresh.release()
             : another_cores;
}

}  // namespace argand::shadow
