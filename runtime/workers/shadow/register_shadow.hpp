#pragma once

#include <memory>

#include "workers/shadow/cell.hpp"
#include "workers/shadow/numbers/truths.hpp"

namespace argand::shadow {

/// The shadows of one register, in all lanes.
///
/// Most are simple, as cell.hpp defines it. Those lie in Truths, ready for a whole warp's
/// arithmetic.
class RegisterShadow {
 public:
  ptx::Mask shadowed() const { return simple_ | others_; }
  ptx::Mask simple() const { return simple_; }
  /// The lanes that are neither plain nor simple.
  ptx::Mask others() const { return others_; }
  /// Only if some lane is simple.
  const Truths& truths() const { return *truths_; }

  Cells operator[](unsigned lane) const {
    if (ptx::has_lane(simple_, lane)) return cells_of({(*truths_)[lane]}, is_wide_);
    return ptx::has_lane(others_, lane) ? (*cells_)[lane] : Cells{};
  }

  bool is_wide() const { return is_wide_; }
  /// Before it is written, since another routine may have used it for another width.
  void set_wide(bool is_wide) { is_wide_ = is_wide; }

  void clear(ptx::Mask lanes) {
    simple_ &= ~lanes;
    others_ &= ~lanes;
  }

  void set(unsigned lane, Cells cells) {
    if (!is_wide_) cells[1] = {};
    if (is_plain(cells)) return clear(ptx::lane_bit(lane));
    if (const std::optional<DoubleDouble> truth = simple_truth(cells, is_wide_))
      return make_simple(ptx::lane_bit(lane)).set(lane, *truth);
    if (!cells_) cells_ = std::make_unique<ptx::Lanes<Cells>>();
    (*cells_)[lane] = cells;
    simple_ &= ~ptx::lane_bit(lane);
    others_ |= ptx::lane_bit(lane);
  }

  /// From a register of the same width.
  void copy(const RegisterShadow& from, ptx::Mask lanes) {
    const ptx::Mask together = ptx::has_avx2() ? lanes & from.simple_ : 0;
    const ptx::Mask singly = lanes & from.shadowed() & ~together;
    clear(lanes & ~from.shadowed());
    if (together != 0) copy_lanes(from.truths(), together, make_simple(together));
    for (const unsigned lane : ptx::EachLane{singly}) set(lane, from[lane]);
  }

  /// The caller then gives those lanes their truths.
  Truths& make_simple(ptx::Mask lanes) {
    if (!truths_) truths_ = std::make_unique<Truths>();
    simple_ |= lanes;
    others_ &= ~lanes;
    return *truths_;
  }

 private:
  ptx::Mask simple_ = 0;
  ptx::Mask others_ = 0;
  bool is_wide_ = false;
  std::unique_ptr<Truths> truths_;
  std::unique_ptr<ptx::Lanes<Cells>> cells_;
};

}  // namespace argand::shadow
