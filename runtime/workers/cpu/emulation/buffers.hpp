#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "execute/kernel_plan.hpp"
#include "workers/cpu/emulation/fault.hpp"
#include "workers/cpu/emulation/reservation.hpp"

namespace argand::emulator {

/// Global memory. Each buffer lies in the middle of a vast empty slot, so that a stray index can't
/// land in another buffer, and the address alone tells which buffer was meant.
class Buffers {
 public:
  /// Takes the arrays' bytes.
  explicit Buffers(std::vector<NamedArray>& arrays);

  void* data(std::size_t index) const { return buffers_.at(index).data; }
  std::string_view contents(std::size_t index) const {
    return {buffers_[index].data, buffers_[index].size};
  }

  bool holds(const Access& access) const {
    const Buffer* buffer = nearest(access.address);
    if (buffer == nullptr) return false;
    const std::size_t offset = access.address - reinterpret_cast<std::uintptr_t>(buffer->data);
    return offset < buffer->size && access.size <= buffer->size - offset;
  }

  /// Such as `element 100 of "x", which has 100 elements`, if the access is near a buffer.
  std::optional<std::string> describe_overrun(const Access& access) const;
  /// Such as `byte 4 of "x"`.
  std::optional<std::string> describe_byte(std::uintptr_t address) const;

 private:
  struct Buffer {
    char* data;
    std::size_t size;
    std::size_t element_size;
    std::string name;
  };

  const Buffer* nearest(std::uintptr_t address) const {
    const std::size_t slot =
        (address - reinterpret_cast<std::uintptr_t>(slots_->start())) >> slot_bits_;
    return slot < buffers_.size() ? &buffers_[slot] : nullptr;
  }

  std::optional<Reservation> slots_;
  /// Half of a slot this large spans every 32-bit index of the largest element.
  int slot_bits_ = 37;
  std::vector<Buffer> buffers_;
};

}  // namespace argand::emulator
