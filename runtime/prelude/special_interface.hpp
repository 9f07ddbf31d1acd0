// How a sketch's truth reaches Arb's special functions, which the worker loads when first asked.
#pragma once

#include "cpu_interface.hpp"

namespace argand {

/// The number hi + lo, which holds a binary128 exactly. Compilers agree on how this is passed.
struct SplitReal {
  long double hi;
  long double lo;
};

}  // namespace argand

// `name` is that of a special function. `result` is a real part and an imaginary part. `arguments`
// are those of z, and then the function's other argument, or 0.
extern "C" {
void argand_wide_special(const char* name, int bits, argand::SplitReal* result,
                         const argand::SplitReal* arguments);
void argand_big_special(const char* name, argand::BigReal* result,
                        const argand::BigReal* arguments);
}
