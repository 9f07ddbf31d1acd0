#pragma once

#include "workers/ptx/machine/instruction.hpp"
#include "workers/shadow/numbers/double_double.hpp"
#include "workers/shadow/numbers/sleef.hpp"

namespace argand::shadow {

/// A double-double for each lane of a warp. Only where a result is ordinary can it be trusted.
struct alignas(64) Truths {
  ptx::Lanes<double> high;
  ptx::Lanes<double> low;

  DoubleDouble operator[](unsigned lane) const { return {high[lane], low[lane]}; }
  void set(unsigned lane, DoubleDouble x) {
    high[lane] = x.high;
    low[lane] = x.low;
  }
};

// All these need ptx::has_avx2().

Truths each_lane(DoubleDouble x);
/// Of a register's 32 values. T is float, double, int or unsigned.
template <class T>
Truths widened(const T* values);

/// Changes only those lanes of `to`.
void copy_lanes(const Truths& from, ptx::Mask lanes, Truths& to);
Truths choose(ptx::Mask lanes, const Truths& yes, const Truths& no);
/// The other lanes become NaN.
Truths only(ptx::Mask lanes, const Truths& x);

ptx::Mask ordinary_lanes(const Truths& x);
ptx::Mask nan_lanes(const Truths& x);
ptx::Mask zero_lanes(const Truths& x);
ptx::Mask negative_lanes(const Truths& x);  ///< By the sign's bit.
/// Where a is less than b even to a double's precision.
ptx::Mask clearly_less(const Truths& a, const Truths& b);
ptx::Mask equal_lanes(const Truths& a, const Truths& b);

Truths operator-(const Truths& x);
Truths operator+(const Truths& a, const Truths& b);
Truths operator-(const Truths& a, const Truths& b);
Truths operator*(const Truths& a, const Truths& b);
Truths operator/(const Truths& a, const Truths& b);
Truths multiply_add(const Truths& a, const Truths& b, const Truths& c, bool negates_product = false,
                    bool negates_addend = false);
Truths sqrt(const Truths& x);
Truths fabs(const Truths& x);
Truths copysign(const Truths& size, const Truths& sign);
Truths whole_numbers(const Truths& x, ptx::Rounding rounding);
Truths fmin(const Truths& a, const Truths& b);
Truths fmax(const Truths& a, const Truths& b);

// These skip each vector of lanes in which none is ordinary.
#define ARGAND_OF_ONE(name) Truths name(const Truths& x);
#define ARGAND_OF_TWO(name) Truths name(const Truths& x, const Truths& y);
ARGAND_SLEEF_OF_ONE(ARGAND_OF_ONE)
ARGAND_SLEEF_OF_TWO(ARGAND_OF_TWO)
#undef ARGAND_OF_TWO
#undef ARGAND_OF_ONE

}  // namespace argand::shadow
