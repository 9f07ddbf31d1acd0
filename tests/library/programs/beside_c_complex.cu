// C's <complex.h> defines the macro I, which breaks any header that uses that name.

// clang-format off
#include <complex.h>
#include <argand/complex.hpp>
// clang-format on

#ifndef I
#error "this test needs the macro"
#endif

argand::complex<double> f(argand::complex<double> z) { return exp(z) / z; }
