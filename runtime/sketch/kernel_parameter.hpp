#pragma once

#include <vector>

namespace argand {

/// The type of one of a kernel's parameters, as the compiler sees it.
struct KernelParameter {
  /// In the order of the codes in prelude/kernel_signature.cuh.
  enum class Kind { other, untyped, boolean, signed_integer, unsigned_integer, real, structure };

  bool is_pointer = false;
  Kind kind = Kind::other;  ///< For a pointer, this and `bytes` describe what it points to.
  int bytes = 0;
};

using KernelSignature = std::vector<KernelParameter>;

}  // namespace argand
