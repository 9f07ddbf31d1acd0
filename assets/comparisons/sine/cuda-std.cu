/* argand
title = "A sine"
view = { centre = "0", span = 8 }
*/
#include <cuda/std/complex>

using cplx = cuda::std::complex<float>;

// Try the whole range, or hunt for the worst input.
cplx f(cplx z) { return sin(z); }
