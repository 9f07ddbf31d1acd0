#pragma once

#include "numbers/scalar.hpp"

namespace argand {

/// One argument of a launch: a buffer, or a scalar that is converted to the kernel's own type.
struct LaunchArgument {
  int buffer = -1;  ///< An index into the buffers, or -1 for a scalar.
  ScalarKind type = ScalarKind::integer;
  Point value;
  int parameter = -1;         ///< The index of the parameter that supplies the value, or -1.
  bool is_iteration = false;  ///< The scalar is the count of its group's repeats so far.
};

}  // namespace argand
