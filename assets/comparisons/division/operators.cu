/* argand
title = "A division"
view = { centre = "0", span = 6 }
[params]
a = "1+0.5i"
b = "1-1i"
*/
#include <argand/cucomplex_operators.hpp>

// Try the whole range, per component.
cuFloatComplex f(cuFloatComplex z) {
  cuFloatComplex top = z - a;
  return top / (z + b);
}
