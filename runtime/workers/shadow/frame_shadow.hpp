#pragma once

#include "workers/ptx/machine/step.hpp"
#include "workers/shadow/local_shadow.hpp"

namespace argand::shadow {

/// The shadows of a frame's registers, and of its lanes' own memory.
class FrameShadow {
 public:
  void fit(const ptx::Routine& routine) {
    registers_.resize(std::max(registers_.size(), routine.register_bytes / sizeof(ptx::CacheLine)));
    local.fit(routine.lane_bytes);
  }

  /// A constant or a predicate has no shadow.
  const RegisterShadow& source(ptx::Operand operand) const {
    const bool has_one = operand.bank == ptx::Bank::frame && operand.width != ptx::Width::predicate;
    return has_one ? registers_[operand.offset / sizeof(ptx::CacheLine)] : none_;
  }
  /// Not for a predicate.
  RegisterShadow& result(ptx::Operand operand) {
    RegisterShadow& own = registers_[operand.offset / sizeof(ptx::CacheLine)];
    own.set_wide(operand.width == ptx::Width::wide);
    return own;
  }

  ptx::Mask shadowed(const ptx::Operands& operands) const {
    ptx::Mask lanes = 0;
    for (const ptx::Operand each : operands) lanes |= source(each).shadowed();
    return lanes;
  }

  void clear(const ptx::Operands& results, ptx::Mask lanes) {
    for (const ptx::Operand each : results) {
      if (each.width != ptx::Width::predicate) result(each).clear(lanes);
    }
  }

  LocalShadow local;
  /// It is a call whose steps don't matter, since its value is answered in high precision.
  bool is_skipped = false;

 private:
  RegisterShadow none_;
  std::vector<RegisterShadow> registers_;
};

}  // namespace argand::shadow
