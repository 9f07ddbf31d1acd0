#pragma once

#include <optional>
#include <vector>

#include "workers/cpu/emulation/module.hpp"
#include "workers/cpu/emulation/races.hpp"

namespace argand::emulator {

struct Race {
  Access access;
  EarlierAccess earlier;
};

/// The shared memory of the block that one core is running, and the history of each word of it.
class BlockMemory {
 public:
  struct Variable {
    const ThreadVariable* declared;
    std::size_t size;
    int unit_bits = 2;  ///< Histories are kept by the word, until something accesses less.
    std::vector<History> histories;
  };

  explicit BlockMemory(const Module& module);

  /// Finds the calling CPU thread's copy of the variables.
  void attach(std::size_t dynamic_size);

  /// Fills every variable with NaN, as a stand-in for what a GPU would leave there.
  void start_block();
  void pass_barrier() { ++epoch_; }

  /// The variable that holds all of the access, if any.
  Variable* find(const Access& access) {
    const std::size_t offset = access.address - reinterpret_cast<std::uintptr_t>(base_);
    if (offset / shared_spacing >= slots_.size()) return nullptr;
    Variable* variable = slots_[offset / shared_spacing];
    if (variable == nullptr) return nullptr;
    const std::size_t inside = offset - variable->declared->offset;
    return inside < variable->size && access.size <= variable->size - inside ? variable : nullptr;
  }

  bool is_bookkeeping(const Access& access) const;

  /// Records an access, and returns an earlier one that it races with.
  std::optional<EarlierAccess> visit(Variable& variable, const Access& access, unsigned thread,
                                     const WarpClock& clock);

  /// Threads may all write one value, as to a flag. A write is announced before it is made, so one
  /// that meets another write is judged here, when its thread pauses.
  std::optional<Race> judge_overwrites();
  std::size_t overwrite_count() const { return overwrites_.size(); }

  /// Such as `byte 8 of the shared variable "tile"`, if the address is near one.
  std::optional<std::string> describe(std::uintptr_t address, bool with_size) const;

 private:
  struct Overwrite {
    Race race;
    const char* bytes;
    std::string before;
  };

  const Module& module_;
  char* base_ = nullptr;
  std::vector<Variable> variables_;
  std::vector<Variable*> slots_;  ///< By offset / shared_spacing.
  std::vector<Overwrite> overwrites_;
  std::uint32_t epoch_ = 0;
};

}  // namespace argand::emulator
