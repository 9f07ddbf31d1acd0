#include "workers/cpu/emulation/block.hpp"

#include <cstdlib>
#include <utility>

// The sketch's threadIdx, blockIdx, blockDim and gridDim.
extern "C" {
thread_local argand::emulator::Index argand_thread_index;
thread_local argand::emulator::Index argand_block_index;
thread_local argand::emulator::Index argand_block_size;
thread_local argand::emulator::Index argand_grid_size;
}

namespace argand::emulator {
namespace {

namespace context = boost::context::detail;

/// Below the stacks, so that endless recursion crashes before it reaches other memory.
constexpr std::size_t guard_size = std::size_t{1} << 20;

/// What a shuffle gets from a lane that takes no part. CUDA leaves it undefined; this is NaN.
constexpr std::uint64_t undefined_value = ~std::uint64_t{0};

/// A jump passes the place where the context that it leaves is to be kept.
void keep(context::transfer_t from) { *static_cast<context::fcontext_t*>(from.data) = from.fctx; }

Index index_in(const Index& size, std::size_t number) {
  return {static_cast<unsigned>(number % size[0]),
          static_cast<unsigned>(number / size[0] % size[1]),
          static_cast<unsigned>(number / size[0] / size[1])};
}

template <class Threads, class Predicate>
unsigned lanes_where(const Threads& warp, Predicate predicate) {
  unsigned lanes = 0;
  for (unsigned lane = 0; lane < warp.size(); ++lane) {
    if (predicate(warp[lane])) lanes |= 1U << lane;
  }
  return lanes;
}

}  // namespace

Block::Block(const Module& module, const Buffers& buffers)
    : module_(module), buffers_(buffers), memory_(module) {}

void Block::prepare(const Launch& launch, const Kernel& kernel, const Argument* arguments) {
  launch_ = &launch;
  kernel_ = &kernel;
  arguments_ = arguments;
  argand_block_size = launch.block;
  argand_grid_size = launch.grid;
  memory_.attach(launch.shared_bytes);

  const std::size_t count = std::size_t{launch.block[0]} * launch.block[1] * launch.block[2];
  threads_.resize(count);
  for (std::size_t rank = 0; rank < count; ++rank) {
    threads_[rank].index = index_in(launch.block, rank);
  }
  clocks_.resize((count + warp_size - 1) / warp_size);
  if (count > stack_count_) {
    stacks_ =
        stack_space_.emplace(guard_size + count * stack_size).open(guard_size, count * stack_size);
    // A fibre touches a page or two. Huge pages would make that the whole stack.
    ::madvise(stacks_, count * stack_size, MADV_NOHUGEPAGE);
    stack_count_ = count;
  }
}

std::optional<Fault> Block::run(std::size_t number) {
  argand_block_index = index_ = index_in(launch_->grid, number);
  memory_.start_block();
  char* stack_top = stacks_;
  for (Thread& thread : threads_) {
    stack_top += stack_size;
    thread.context = context::make_fcontext(stack_top, stack_size, enter);
    thread.state = State::ready;
  }
  running_block = this;
  do {
    for (unsigned first = 0; first < threads_.size() && !fault_; first += warp_size)
      run_warp(first);
  } while (!fault_ && pass_barrier());
  running_block = nullptr;
  return std::exchange(fault_, std::nullopt);
}

void Block::enter(context::transfer_t from) {
  keep(from);
  Block& block = *running_block;
  block.kernel_->run_thread(block.arguments_);
  block.pause(State::finished);
}

Block::Context Block::select(unsigned rank) {
  rank_ = rank;
  argand_thread_index = threads_[rank].index;
  return threads_[rank].context;
}

void Block::pause(State state) {
  Thread& thread = threads_[rank_];
  thread.state = state;
  if (memory_.overwrite_count() != 0) judge_overwrites();
  // Going straight to the next lane halves the switches, and the processor predicts its returns.
  const unsigned next = rank_ + 1;
  const bool hands_on = next % warp_size != 0 && next < threads_.size() &&
                        threads_[next].state == State::ready && !fault_;
  keep(context::jump_fcontext(hands_on ? select(next) : scheduler_,
                              static_cast<void*>(&thread.context)));
}

void Block::judge_overwrites() {
  const std::optional<Race> race = memory_.judge_overwrites();
  if (race && !fault_) fault_ = race_fault(*race);
}

void Block::fail(Fault fault) {
  if (!fault_) fault_ = std::move(fault);
  pause(State::finished);
  std::abort();  // A finished fibre is never resumed.
}

/// Runs a warp until each lane has finished or is at a block barrier.
void Block::run_warp(unsigned first) {
  const std::span<Thread> warp =
      std::span(threads_).subspan(first, std::min<std::size_t>(warp_size, threads_.size() - first));
  const auto is_waiting = [](const Thread& lane) { return lane.state == State::in_warp_operation; };
  unsigned waiting = 0;
  do {
    for (unsigned lane = 0; lane < warp.size(); ++lane) {
      if (warp[lane].state != State::ready) continue;
      keep(context::jump_fcontext(select(first + lane), static_cast<void*>(&scheduler_)));
      if (fault_) return;
    }
    waiting = lanes_where(warp, is_waiting);
    if (waiting == 0) return;
  } while (complete_warp_operations(warp, clocks_[first / warp_size]));

  const Thread& stuck = warp[std::countr_zero(waiting)];
  const unsigned absent = lanes_where(warp, [&](const Thread& lane) {
    const bool arrived =
        is_waiting(lane) && lane.operation == stuck.operation && lane.mask == stuck.mask;
    return !arrived && lane.state != State::finished;
  });
  fault_ = barrier_fault(first + std::countr_zero(waiting),
                         first + std::countr_zero(absent & stuck.mask));
}

/// Releases each group whose lanes have all arrived, and says whether there was one. As on a GPU,
/// lanes that have finished are not waited for.
bool Block::complete_warp_operations(std::span<Thread> warp, WarpClock& clock) {
  const unsigned alive =
      lanes_where(warp, [](auto& lane) { return lane.state != State::finished; });
  unsigned rest =
      lanes_where(warp, [](auto& lane) { return lane.state == State::in_warp_operation; });
  bool released = false;
  while (rest != 0) {
    const Thread leader = warp[std::countr_zero(rest)];
    const bool asks_mask = leader.operation == WarpOperation::active_mask;
    const unsigned group = rest & lanes_where(warp, [&](const Thread& lane) {
                             return lane.operation == leader.operation &&
                                    lane.mask == leader.mask &&
                                    (!asks_mask || lane.value == leader.value);
                           });
    rest &= ~group;
    if (!asks_mask && group != (leader.mask & alive)) continue;

    unsigned votes = group;
    if (leader.operation == WarpOperation::ballot) {
      votes &= lanes_where(warp, [](const Thread& lane) { return lane.value != 0; });
    }
    for (unsigned members = group; members != 0; members &= members - 1) {
      Thread& lane = warp[std::countr_zero(members)];
      lane.state = State::ready;
      lane.result = votes;
      if (leader.operation == WarpOperation::shuffle) {
        lane.result = (group >> lane.source & 1) != 0 ? warp[lane.source].value : undefined_value;
      }
    }
    if (!asks_mask) clock.synchronise(leader.mask);
    released = true;
  }
  return released;
}

/// Says whether the block goes on.
bool Block::pass_barrier() {
  const auto waiting = std::ranges::find(threads_, State::at_barrier, &Thread::state);
  if (waiting == threads_.end()) return false;
  const auto absent = std::ranges::find_if(threads_, [&](const Thread& thread) {
    return thread.state != State::at_barrier || thread.barrier_line != waiting->barrier_line;
  });
  if (absent != threads_.end()) {
    fault_ = barrier_fault(waiting - threads_.begin(), absent - threads_.begin());
    return false;
  }
  for (Thread& thread : threads_) thread.state = State::ready;
  last_votes_ = std::exchange(votes_, 0);
  memory_.pass_barrier();
  return true;
}

unsigned Block::barrier(bool vote, int line, CodeAddress place) {
  threads_[rank_].barrier_line = line;
  threads_[rank_].place = place;
  if (vote) ++votes_;
  pause(State::at_barrier);
  return last_votes_;
}

std::uint64_t Block::warp_operation(WarpOperation operation, unsigned mask, std::uint64_t value,
                                    unsigned source, CodeAddress place) {
  if ((mask >> rank_ % warp_size & 1) == 0) {
    fail_because("a warp operation's mask leaves out the lane that calls it", place);
  }
  Thread& thread = threads_[rank_];
  thread.place = place;
  thread.operation = operation;
  thread.mask = mask;
  thread.source = source % warp_size;
  thread.value = value;
  pause(State::in_warp_operation);
  return thread.result;
}

bool Block::is_index_variable(const Access& access) {
  return std::ranges::any_of(
      std::array{&argand_thread_index, &argand_block_index, &argand_block_size, &argand_grid_size},
      [&](const Index* index) {
        return access.address - reinterpret_cast<std::uintptr_t>(index) < sizeof(Index);
      });
}

}  // namespace argand::emulator
