/* argand
title = "A division"
view = { centre = "0", span = 6 }
[params]
a = "1+0.5i"
b = "1-1i"
*/
#include <cuComplex.h>

// Try the whole range, per component.
cuFloatComplex f(cuFloatComplex z) {
  cuFloatComplex top = cuCsubf(z, a);
  return cuCdivf(top, cuCaddf(z, b));
}
