// The functions that a compiled kernel calls. g++ builds it as if for ThreadSanitizer and
// UndefinedBehaviorSanitizer, and these take the place of those tools' libraries.

#include <atomic>
#include <cstring>

#include "workers/cpu/emulation/block.hpp"

namespace {

using namespace argand::emulator;

/// A macro, because it must read the return address of the hook itself.
#define CALLER \
  static_cast<CodeAddress>(reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)))

void check(const void* address, std::size_t size, AccessKind kind, CodeAddress place) {
  // Outside a block, the sketch is only initialising its variables.
  if (Block* block = Block::running(); block != nullptr && size != 0) {
    block->check({reinterpret_cast<std::uintptr_t>(address), size, kind, place});
  }
}

// The records that g++ passes to the handlers of undefined behaviour.
struct SourceLocation {
  const char* file;
  std::uint32_t line;
  std::uint32_t column;
};

struct TypeDescriptor {
  std::uint16_t kind;
  std::uint16_t info;  ///< For an integer: twice the logarithm of its bits, plus 1 if signed.

  const char* name() const { return reinterpret_cast<const char*>(this + 1); }
};

struct TypeMismatch {
  SourceLocation location;
  const TypeDescriptor* type;
  unsigned char alignment_bits;
  unsigned char is_store;
};

struct OutOfBounds {
  SourceLocation location;
  const TypeDescriptor* array;
  const TypeDescriptor* index;
};

template <class Bits>
std::uint64_t compare_and_swap(void* address, std::uint64_t expected, std::uint64_t desired) {
  auto found = static_cast<Bits>(expected);
  std::atomic_ref(*static_cast<Bits*>(address))
      .compare_exchange_strong(found, static_cast<Bits>(desired));
  return found;
}

}  // namespace

// NOLINTBEGIN(misc-use-internal-linkage): the sketch's shared object links against these.
extern "C" {

#define ACCESS_HOOKS(size)                                                                  \
  void __tsan_read##size(void* address) { check(address, size, AccessKind::read, CALLER); } \
  void __tsan_write##size(void* address) { check(address, size, AccessKind::write, CALLER); }
ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)

void __tsan_init() {}
void __tsan_read_range(void* address, long size) {
  check(address, static_cast<std::size_t>(size), AccessKind::read, CALLER);
}
void __tsan_write_range(void* address, long size) {
  check(address, static_cast<std::size_t>(size), AccessKind::write, CALLER);
}
void __tsan_vptr_update(void* address, void*) {
  check(address, sizeof(void*), AccessKind::write, CALLER);
}

void* __wrap_memcpy(void* to, const void* from, std::size_t size) {
  check(from, size, AccessKind::read, CALLER);
  check(to, size, AccessKind::write, CALLER);
  return std::memmove(to, from, size);
}
void* __wrap_memset(void* to, int byte, std::size_t size) {
  check(to, size, AccessKind::write, CALLER);
  return std::memset(to, byte, size);
}

void __wrap___assert_fail(const char* condition, const char*, unsigned, const char*) {
  Block::running()->fail_because(std::string("assertion failed: ") + condition, CALLER);
}

/// Called for a misaligned pointer, and for one that has left a variable of known size.
void __ubsan_handle_type_mismatch_v1(void* record, void* address) {
  const auto& mismatch = *static_cast<const TypeMismatch*>(record);
  Block* block = Block::running();
  if (block == nullptr) return;
  const auto number = reinterpret_cast<std::uintptr_t>(address);
  const std::size_t alignment = std::size_t{1} << mismatch.alignment_bits;
  if (number % alignment != 0) {
    block->fail_alignment(number, mismatch.type->name(), alignment, CALLER);
  }
  block->fail_object_size(
      {number, 1, mismatch.is_store == 1 ? AccessKind::write : AccessKind::read, CALLER});
}

void __ubsan_handle_out_of_bounds(void* record, void* index) {
  const auto& overrun = *static_cast<const OutOfBounds*>(record);
  constexpr std::uint16_t signed_32_bits = 2 * 5 + 1;
  const auto bits = reinterpret_cast<std::intptr_t>(index);
  if (Block* block = Block::running()) {
    block->fail_index(overrun.index->info == signed_32_bits ? static_cast<int>(bits) : bits,
                      overrun.array->name(), CALLER);
  }
}

unsigned argand_block_barrier(bool vote, int line) {
  return Block::running()->barrier(vote, line, CALLER);
}

std::uint64_t argand_warp_operation(WarpOperation operation, unsigned mask, std::uint64_t value,
                                    unsigned source) {
  return Block::running()->warp_operation(operation, mask, value, source, CALLER);
}

std::uint64_t argand_atomic_begin(const void* address, std::size_t size) {
  if (const auto number = reinterpret_cast<std::uintptr_t>(address); number % size != 0) {
    Block::running()->fail_alignment(number, "", size, CALLER);
  }
  check(address, size, AccessKind::atomic, CALLER);
  if (size == sizeof(std::uint32_t)) {
    return __atomic_load_n(static_cast<const std::uint32_t*>(address), __ATOMIC_RELAXED);
  }
  return __atomic_load_n(static_cast<const std::uint64_t*>(address), __ATOMIC_RELAXED);
}

std::uint64_t argand_atomic_commit(void* address, std::size_t size, std::uint64_t expected,
                                   std::uint64_t desired) {
  return size == sizeof(std::uint32_t)
             ? compare_and_swap<std::uint32_t>(address, expected, desired)
             : compare_and_swap<std::uint64_t>(address, expected, desired);
}

void argand_stop_kernel(const char* reason) { Block::running()->fail_because(reason, CALLER); }

}  // extern "C"
// NOLINTEND(misc-use-internal-linkage)
