// Decides whether two accesses to shared memory are ordered. A block barrier orders everything, so
// it starts a new epoch. Within an epoch only warp operations order accesses, within their warp.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "prelude/emulator/interface.hpp"
#include "workers/cpu/emulation/fault.hpp"

namespace argand::emulator {

/// What the lanes of one warp know of each other's past. Time counts the warp's operations.
class WarpClock {
 public:
  std::uint32_t now() const { return now_; }

  void synchronise(unsigned mask);

  /// Those of `lanes` whose accesses at `time` are not ordered before what `lane` does now.
  unsigned unordered(unsigned lanes, std::uint32_t time, unsigned lane) const;

 private:
  using Times = std::array<std::uint32_t, warp_size>;

  std::uint32_t now_ = 0;
  std::uint32_t last_whole_ = 0;          ///< When the whole warp last met.
  std::array<Times, warp_size> known_{};  ///< A vector clock for each lane, for partial masks.
};

struct EarlierAccess {
  unsigned thread;
  CodeAddress place;
  AccessKind kind;
};

/// The threads that have made one kind of access to a location in this epoch. It keeps every lane
/// of the first warp, and one thread of another: any later access is outside one of those warps.
class Visitors {
 public:
  void add(unsigned thread, CodeAddress place, const WarpClock& clock) {
    const unsigned lane = thread % warp_size;
    if (lanes_ != 0 && thread / warp_size != first_ / warp_size) {
      outsider_ = static_cast<std::uint16_t>(thread);
      outsider_place_ = place;
      return;
    }
    // This access stands for those that are ordered before it.
    if (lanes_ != 0 && time_ != clock.now()) lanes_ = clock.unordered(lanes_, time_, lane);
    if (lanes_ == 0) time_ = clock.now();
    if (thread == first_ || (lanes_ >> first_ % warp_size & 1) == 0) {
      first_ = static_cast<std::uint16_t>(thread);
      place_ = place;
    }
    lanes_ |= 1U << lane;
  }

  /// One whose access is not ordered before what `thread` does now. `clock` is that thread's.
  std::optional<EarlierAccess> rival(unsigned thread, const WarpClock& clock,
                                     AccessKind kind) const {
    if (lanes_ == 0) return std::nullopt;
    if (thread / warp_size != first_ / warp_size) return EarlierAccess{first_, place_, kind};
    if (outsider_ != nobody) return EarlierAccess{outsider_, outsider_place_, kind};
    const unsigned rivals = clock.unordered(lanes_, time_, thread % warp_size);
    if (rivals == 0) return std::nullopt;
    if ((rivals >> first_ % warp_size & 1) != 0) return EarlierAccess{first_, place_, kind};
    // Only the first visitor's place is kept.
    return EarlierAccess{thread - thread % warp_size + std::countr_zero(rivals), 0, kind};
  }

 private:
  static constexpr std::uint16_t nobody = 0xffff;

  unsigned lanes_ = 0;
  std::uint32_t time_ = 0;  ///< The earliest of the lanes', which never raises a false alarm.
  CodeAddress place_ = 0;
  CodeAddress outsider_place_ = 0;
  std::uint16_t first_ = 0;
  std::uint16_t outsider_ = nobody;
};

/// What has happened to one word, or one byte, of shared memory.
class History {
 public:
  /// Records an access, and returns an earlier one that it races with.
  std::optional<EarlierAccess> visit(std::uint32_t epoch, unsigned thread, const Access& access,
                                     const WarpClock& clock) {
    std::optional<EarlierAccess> rival;
    if (epoch != epoch_) {
      epoch_ = epoch;
      visitors_ = {};
    } else {
      // Writes come last, since the caller may forgive two writes of one value.
      for (const AccessKind kind : {AccessKind::read, AccessKind::atomic, AccessKind::write}) {
        const bool conflicts = kind != access.kind || kind == AccessKind::write;
        if (conflicts && !rival) rival = of(kind).rival(thread, clock, kind);
      }
    }
    of(access.kind).add(thread, access.place, clock);
    return rival;
  }

 private:
  Visitors& of(AccessKind kind) { return visitors_[static_cast<std::size_t>(kind)]; }

  std::uint32_t epoch_ = 0;
  std::array<Visitors, 3> visitors_;
};

inline void WarpClock::synchronise(unsigned mask) {
  ++now_;
  if (mask == whole_warp) {
    last_whole_ = now_;
    return;
  }
  Times merged{};
  for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
    const int lane = std::countr_zero(rest);
    for (unsigned i = 0; i < warp_size; ++i) merged[i] = std::max(merged[i], known_[lane][i]);
    merged[lane] = now_;
  }
  for (unsigned rest = mask; rest != 0; rest &= rest - 1) known_[std::countr_zero(rest)] = merged;
}

inline unsigned WarpClock::unordered(unsigned lanes, std::uint32_t time, unsigned lane) const {
  if (last_whole_ > time) return 0;
  lanes &= ~(1U << lane);
  if (time == now_) return lanes;
  for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
    if (known_[lane][std::countr_zero(rest)] > time) lanes &= ~(rest & -rest);
  }
  return lanes;
}

}  // namespace argand::emulator
