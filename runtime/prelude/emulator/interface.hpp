// What the CPU worker and the shared object of a kernel sketch know of each other.
#pragma once

#include <cstddef>
#include <cstdint>

namespace argand::emulator {

/// Each __shared__ variable starts at a multiple of this. CUDA allows it 48 KiB at most, so a gap
/// follows it, and an overrun can't pass for an access to the next variable.
inline constexpr std::size_t shared_spacing = std::size_t{64} * 1024;
/// The most that any GPU gives a block.
inline constexpr std::size_t max_dynamic_shared = std::size_t{227} * 1024;
inline constexpr unsigned warp_size = 32;
inline constexpr unsigned whole_warp = 0xffffffff;

struct Argument {
  void* buffer;
  double re;
  double im;
};

struct Kernel {
  void (*run_thread)(const Argument*);
};

/// Takes the number of a launch.
using FindKernel = const Kernel*(std::size_t);
/// For the calling CPU thread.
using FindDynamicShared = void*();

enum class WarpOperation { sync, shuffle, ballot, active_mask };

}  // namespace argand::emulator

// Exported by the worker.
extern "C" {
/// Waits for the block, and counts the threads that voted yes. `line` tells barriers apart, which
/// their addresses can't, since the compiler duplicates code.
unsigned argand_block_barrier(bool vote, int line);
/// Waits for the lanes in `mask`. A shuffle returns the `value` of lane `source`.
std::uint64_t argand_warp_operation(argand::emulator::WarpOperation operation, unsigned mask,
                                    std::uint64_t value, unsigned source);
/// Checks an atomic access, and returns the present value.
std::uint64_t argand_atomic_begin(const void* address, std::size_t size);
/// Compares and swaps. Returns the value that it found.
std::uint64_t argand_atomic_commit(void* address, std::size_t size, std::uint64_t expected,
                                   std::uint64_t desired);
[[noreturn]] void argand_stop_kernel(const char* reason);
}
