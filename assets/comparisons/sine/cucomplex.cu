/* argand
title = "A sine"
view = { centre = "0", span = 8 }
*/
#include <cuComplex.h>

// cuComplex has no sine, so this is by hand.
cuFloatComplex f(cuFloatComplex z) {
  float re = sinf(z.x) * coshf(z.y);
  float im = cosf(z.x) * sinhf(z.y);
  return make_cuFloatComplex(re, im);
}
