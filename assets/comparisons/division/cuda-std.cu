/* argand
title = "A division"
view = { centre = "0", span = 6 }
[params]
a = "1+0.5i"
b = "1-1i"
*/
#include <cuda/std/complex>

using cplx = cuda::std::complex<float>;

// Try the whole range, per component.
cplx f(cplx z) {
  cplx top = z - a;
  return top / (z + b);
}
