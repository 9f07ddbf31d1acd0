#pragma once

#include <cfenv>

#include "execute/probing.hpp"

namespace argand {

/// Rounds as the probing asks, on this thread, for as long as it lives.
class Rounding {
 public:
  explicit Rounding(Probing probing) {
    if (probing == Probing::round_upward) std::fesetround(FE_UPWARD);
    if (probing == Probing::round_downward) std::fesetround(FE_DOWNWARD);
    if (probing == Probing::round_toward_zero) std::fesetround(FE_TOWARDZERO);
  }
  Rounding(const Rounding&) = delete;
  Rounding& operator=(const Rounding&) = delete;
  ~Rounding() { std::fesetround(usual_); }

 private:
  int usual_ = std::fegetround();
};

}  // namespace argand
