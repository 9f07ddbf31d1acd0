#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "workers/shadow/cell.hpp"

namespace argand::shadow {

/// The shadows of some memory. A page takes room only once it has one. Any core may use it.
class MemoryShadow {
 public:
  explicit MemoryShadow(std::size_t bytes = 0) : pages_(bytes / page_bytes + 1) {}
  MemoryShadow(const MemoryShadow&) = delete;
  MemoryShadow& operator=(const MemoryShadow&) = delete;
  ~MemoryShadow() {
    for (const auto& page : pages_) delete page.load();
  }

  /// Nothing in it has had a shadow.
  bool is_untouched() const { return is_untouched_.load(std::memory_order_relaxed); }

  // These are for an aligned value of 1, 2, 4 or 8 bytes. `mangled` is the reason for any number
  // that they cut into.

  Cells get(std::size_t place, std::size_t bytes, std::uint32_t mangled) const {
    Page* page = pages_[place / page_bytes].load(std::memory_order_acquire);
    if (page == nullptr) return {};
    if (bytes < word_bytes) return {page->piece(place, bytes, mangled)};
    return {page->at(place), bytes > word_bytes ? page->at(place + word_bytes) : Cell{}};
  }

  void set(std::size_t place, std::size_t bytes, const Cells& cells, std::uint32_t mangled) {
    Page* page = pages_[place / page_bytes].load(std::memory_order_acquire);
    if (page == nullptr) {
      if (is_plain(cells)) return;
      page = add_page(place);
    }
    if (bytes < word_bytes) return page->set_piece(place, bytes, cells[0], mangled);
    page->at(place) = cells[0];
    if (bytes > word_bytes) page->at(place + word_bytes) = cells[1];
  }

  /// Any run of bytes.
  void copy(std::size_t place, const MemoryShadow& from, std::size_t start, std::size_t bytes,
            std::uint32_t mangled) {
    const std::size_t step = std::size_t{1} << std::countr_zero(place | start | bytes | word_bytes);
    for (std::size_t at = 0; at < bytes; at += step)
      set(place + at, step, from.get(start + at, step, mangled), mangled);
  }
  void clear(std::size_t place, std::size_t bytes, std::uint32_t mangled);

 private:
  static constexpr std::size_t page_bytes = 4096;

  class Page {
   public:
    Cell& at(std::size_t place) { return cells_[place % page_bytes / word_bytes]; }
    Cell piece(std::size_t place, std::size_t bytes, std::uint32_t mangled);
    void set_piece(std::size_t place, std::size_t bytes, const Cell& cell, std::uint32_t mangled);

   private:
    std::array<Cell, page_bytes / word_bytes> cells_;
    std::mutex pieces_;  ///< Threads on two cores may each own a piece of one word.
  };

  Page* add_page(std::size_t place);

  std::vector<std::atomic<Page*>> pages_;
  std::atomic<bool> is_untouched_ = true;
};

}  // namespace argand::shadow
