/* argand
title = "A polynomial"
view = { centre = "0", span = 4 }
[params]
a = "0.5-1i"
b = "-1+0.25i"
c = "1+1i"
*/
#include <cuda/std/complex>

using cplx = cuda::std::complex<float>;

// z^4 + a z^2 + b z + c, by Horner's rule.
cplx f(cplx z) {
  cplx p = z * z + a;
  p = p * z + b;
  return p * z + c;
}
