/* argand
title = "A polynomial"
view = { centre = "0", span = 4 }
[params]
a = "0.5-1i"
b = "-1+0.25i"
c = "1+1i"
*/
#include <cuComplex.h>

// z^4 + a z^2 + b z + c, by Horner's rule.
cuFloatComplex f(cuFloatComplex z) {
  cuFloatComplex p = cuCaddf(cuCmulf(z, z), a);
  p = cuCaddf(cuCmulf(p, z), b);
  return cuCaddf(cuCmulf(p, z), c);
}
