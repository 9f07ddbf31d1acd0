/* argand
title = "A polynomial"
view = { centre = "0", span = 4 }
[params]
a = "0.5-1i"
b = "-1+0.25i"
c = "1+1i"
*/
#include <argand/cucomplex_operators.hpp>

// z^4 + a z^2 + b z + c, by Horner's rule.
cuFloatComplex f(cuFloatComplex z) {
  cuFloatComplex p = z * z + a;
  p = p * z + b;
  return p * z + c;
}
