#include "workers/cpu/emulation/buffers.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"

namespace argand::emulator {
namespace {

constexpr std::size_t least_slot = std::size_t{1} << 20;

}  // namespace

Buffers::Buffers(std::vector<NamedArray>& arrays) {
  std::size_t needed = least_slot;
  for (const NamedArray& named : arrays) needed = std::max(needed, 4 * named.array.bytes.size());
  // Smaller slots serve where address space is rationed.
  while (slots_.emplace(arrays.size() << slot_bits_).size() == 0 &&
         std::size_t{1} << (slot_bits_ - 1) >= needed) {
    --slot_bits_;
  }
  const std::size_t slot = std::size_t{1} << slot_bits_;
  for (NamedArray& named : arrays) {
    const std::string bytes = std::exchange(named.array.bytes, {});
    char* data = slots_->open(buffers_.size() * slot + slot / 2, bytes.size());
    std::ranges::copy(bytes, data);
    buffers_.push_back({data, bytes.size(), named.array.type.bytes(), named.name});
  }
}

std::optional<std::string> Buffers::describe_overrun(const Access& access) const {
  const Buffer* buffer = nearest(access.address);
  if (buffer == nullptr) return std::nullopt;
  auto offset =
      static_cast<std::ptrdiff_t>(access.address - reinterpret_cast<std::uintptr_t>(buffer->data));
  if (offset >= 0) offset = std::max(offset, static_cast<std::ptrdiff_t>(buffer->size));
  const std::size_t count = buffer->size / buffer->element_size;
  return formatted(R"(element {} of "{}", which has {} element{})",
                   element_at(offset, static_cast<std::ptrdiff_t>(buffer->element_size)),
                   buffer->name, count, count == 1 ? "" : "s");
}

std::optional<std::string> Buffers::describe_byte(std::uintptr_t address) const {
  const Buffer* buffer = nearest(address);
  if (buffer == nullptr) return std::nullopt;
  const auto offset =
      static_cast<std::ptrdiff_t>(address - reinterpret_cast<std::uintptr_t>(buffer->data));
  return formatted(R"(byte {} of "{}")", offset, buffer->name);
}

}  // namespace argand::emulator
