#pragma once

#include <string>
#include <vector>
#include "numbers/scalar.hpp"

namespace argand {

/// An argument or the result of an original, as its compiler laid it out.
struct OriginalValue {
  std::string name;
  ScalarType type{ScalarKind::none};
  bool is_pointer = false;  ///< Or an array.
  bool is_output = false;
  int descriptor_rank = 0;  ///< Of a Fortran array of assumed shape.
  /// What fills an argument: an index into the sketch's parameters or buffers, or z.
  int parameter = -1;
  int buffer = -1;
  bool is_variable = false;
};

/// How a worker calls an original.
struct OriginalCall {
  std::vector<OriginalValue> arguments;  ///< Empty if the program is no original.
  OriginalValue result;                  ///< Of kind `none` for a subroutine.
  int result_argument = -1;              ///< The argument in which a subroutine leaves f(z).
};

}  // namespace argand
