// The checks on each access that a kernel makes, and the words of every fault.

#include "base/format.hpp"
#include "base/text.hpp"
#include "workers/cpu/emulation/block.hpp"

namespace argand::emulator {
namespace {

/// Bounds the memory that a long loop with no barrier can take.
constexpr std::size_t max_overwrites = 4096;

/// With as many coordinates as the launch uses.
std::string index_text(const Index& index, const Index& size) {
  if (size[2] > 1) return formatted("({}, {}, {})", index[0], index[1], index[2]);
  if (size[1] > 1) return formatted("({}, {})", index[0], index[1]);
  return std::to_string(index[0]);
}

std::string_view present_tense(AccessKind kind) {
  if (kind == AccessKind::atomic) return "atomically updates";
  return kind == AccessKind::read ? "reads" : "writes";
}

std::string_view past_tense(AccessKind kind) {
  if (kind == AccessKind::atomic) return "atomically updated";
  return kind == AccessKind::read ? "read" : "wrote";
}

bool is_complex_type(std::string_view type) {
  return contains(type, "omplex") || contains(type, "float2") || contains(type, "double2");
}

}  // namespace

void Block::check(const Access& access) {
  if (BlockMemory::Variable* variable = memory_.find(access)) {
    if (memory_.overwrite_count() > max_overwrites) judge_overwrites();
    const auto rival = memory_.visit(*variable, access, rank_, clocks_[rank_ / warp_size]);
    if (rival) fail(race_fault({access, *rival}));
    return;
  }
  const auto stack = reinterpret_cast<std::uintptr_t>(stacks_ + rank_ * stack_size);
  if (buffers_.holds(access) || access.address - stack < stack_size || module_.holds(access) ||
      is_index_variable(access) || memory_.is_bookkeeping(access)) {
    return;
  }
  fail_bounds(access);
}

std::string Block::thread_name(unsigned rank) const {
  return "thread " + index_text(threads_[rank].index, launch_->block);
}

std::string Block::full_name(unsigned rank) const {
  return formatted("{} of block {}", thread_name(rank), index_text(index_, launch_->grid));
}

void Block::fail_bounds(const Access& access) {
  std::optional<std::string> where = memory_.describe(access.address, true);
  if (!where) where = buffers_.describe_overrun(access);
  fail(
      {formatted("access out of bounds: {} {} {}", full_name(rank_), present_tense(access.kind),
                 where.value_or(formatted("address {:#x}, which is in no buffer", access.address))),
       where ? "Check the index against the size."
             : "Check the pointer. Memory from malloc or new in a kernel is GPU-only.",
       access.place});
}

void Block::fail_index(long long index, std::string_view array_type, CodeAddress place) {
  const std::size_t open = array_type.find('[') + 1;
  const std::string_view length = array_type.substr(open, array_type.find(']') - open);
  fail({formatted("access out of bounds: {} uses element {} of an array of {}", full_name(rank_),
                  index, length),
        "Check the index against the size.", place});
}

void Block::fail_object_size(const Access& access) {
  if (memory_.describe(access.address, true)) fail_bounds(access);
  fail(
      {formatted("access out of bounds: {} {} outside a local, __constant__ or __device__ variable",
                 full_name(rank_), present_tense(access.kind)),
       "Check the index against the size.", access.place});
}

void Block::fail_alignment(std::uintptr_t address, std::string_view type, std::size_t alignment,
                           CodeAddress place) {
  std::optional<std::string> where = memory_.describe(address, false);
  if (!where) where = buffers_.describe_byte(address);
  const bool is_complex = is_complex_type(type);
  fail({formatted("misaligned {}access: {} uses {} as a value that must start at a multiple of {} "
                  "bytes",
                  is_complex ? "complex " : "", full_name(rank_),
                  where.value_or(formatted("address {:#x}", address)), alignment),
        is_complex ? "A complex value can't start at an odd element of an array of reals." : "",
        place});
}

void Block::fail_because(std::string_view reason, CodeAddress place) {
  fail({formatted("{}, in {}", reason, full_name(rank_)), "", place});
}

Fault Block::race_fault(const Race& race) const {
  const auto& [access, earlier] = race;
  const bool same_warp = earlier.thread / warp_size == rank_ / warp_size;
  return {formatted("shared-memory race from a missing barrier: {} {} {}, which {} {}",
                    full_name(rank_), present_tense(access.kind),
                    memory_.describe(access.address, false).value_or("shared memory"),
                    thread_name(earlier.thread), past_tense(earlier.kind)),
          same_warp ? "Put __syncthreads() between the two; within a warp, __syncwarp() will do."
                    : "Put __syncthreads() between the two.",
          access.place, earlier.place};
}

Fault Block::barrier_fault(unsigned waiting, unsigned absent) const {
  const Thread& thread = threads_[waiting];
  const bool finished = threads_[absent].state == State::finished;
  const bool is_block = thread.state == State::at_barrier;
  return {formatted("a barrier that not all threads reach: {} waits here{}, but {} {}",
                    full_name(waiting),
                    is_block ? "" : formatted(" for the lanes in mask {:#010x}", thread.mask),
                    thread_name(absent), finished ? "has returned" : "waits at another"),
          is_block ? "Every thread of a block must reach the same __syncthreads()."
                   : "Every lane in the mask must make the same call.",
          thread.place, finished ? 0 : threads_[absent].place};
}

}  // namespace argand::emulator
