#pragma once

#include <vector>
#include "numbers/scalar.hpp"

namespace argand {

/// The type of one of a kernel's parameters, as the compiler sees it.
struct KernelParameter {
  bool is_pointer = false;
  ScalarType type;  ///< For a pointer, what it points to. A struct of two reals' size is complex.
  int bytes = 0;    ///< Also of a type that is no number.
};

using KernelSignature = std::vector<KernelParameter>;

}  // namespace argand
