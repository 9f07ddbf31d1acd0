/* argand
title = "A textbook division"
view = { centre = "0", span = 6 }
*/

// This looks right in the plane. Switch to the
// whole range: x*x + y*y overflows and underflows
// long before the quotient does.
complex f(complex z) {
  real x = real(z), y = imag(z);
  real size = x * x + y * y;
  // (3 + 4i) / z
  return complex(3 * x + 4 * y, 4 * x - 3 * y) / size;
}
