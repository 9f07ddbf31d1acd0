// How tools watch the executor. Each event is for a whole warp.
#pragma once

#include <memory>

#include "workers/ptx/machine/step.hpp"

namespace argand::ptx {

class Block;
class Grid;

/// Lanes that use one region. They are within its bounds.
struct Access {
  const Step& step;
  const Region& region;
  Mask lanes = 0;
  const Lanes<std::uint64_t>& offsets;
  std::byte* base = nullptr;
  std::size_t lane_stride = 0;  ///< Each lane has its own local memory.

  const Transfer& transfer() const { return step.instruction->transfer; }
  std::byte* place_of(unsigned lane) const { return base + lane * lane_stride + offsets[lane]; }
  /// What a store will write.
  std::array<std::byte, 32> stored_by(unsigned lane) const;
};

/// Lanes that have reached a barrier together.
struct Arrival {
  Step step;
  bool is_whole_block = true;  ///< Or else the barrier names a count of threads.
};

/// Watches one block after another, on one core. It may throw Fault.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  virtual void block_starts() {}
  virtual void block_ends() {}
  /// Only for a frame that has local memory.
  virtual void frame_starts(Frame& /*frame*/) {}
  /// Before each instruction, but only while the warp has watchers. `present` also has the lanes
  /// that its guard turns off.
  virtual void executes(const Step& /*step*/, Mask /*present*/) {}
  /// Likewise, after each one that only computes or uses memory.
  virtual void executed(const Step& /*step*/) {}
  // Once a call's arguments, or its results, have been copied.
  virtual void enters(Frame& /*callee*/, Mask /*lanes*/) {}
  virtual void leaves(Frame& /*callee*/, Mask /*lanes*/) {}
  /// Before a shuffle or a vote gives its results, if the warp has watchers or has lost a lane.
  virtual void meets(const Meeting& /*meeting*/) {}
  /// Before the memory changes.
  virtual void accesses(const Access& /*access*/) {}
  virtual void prints(const Warp& /*warp*/, unsigned /*lane*/, std::string_view /*text*/) {}
  virtual void fences(const Step& /*step*/) {}
  /// These lanes of a warp have waited for each other.
  virtual void lanes_meet(const Warp& /*warp*/, Mask /*lanes*/) {}
  virtual void barrier_opens(std::span<const Arrival> /*arrivals*/) {}
};

/// A check or a measurement. It holds what its observers share.
class Tool {
 public:
  Tool() = default;
  Tool(const Tool&) = delete;
  Tool& operator=(const Tool&) = delete;
  virtual ~Tool() = default;

  virtual void launch_starts(const Grid& /*grid*/) {}
  // Between launches.
  virtual void host_writes(const Region& /*region*/, std::size_t /*offset*/,
                           std::size_t /*bytes*/) {}
  /// From one place on the device to another. The two must not overlap.
  virtual void host_copies(const Region& to, std::size_t place, const Region& /*from*/,
                           std::size_t /*start*/, std::size_t bytes) {
    host_writes(to, place, bytes);
  }
  virtual void host_frees(const Region& /*region*/) {}
  /// Any core may call it.
  virtual std::unique_ptr<Observer> watch(Block& block) = 0;
};

}  // namespace argand::ptx
