// What each function should give. Neither opinion uses the library.
#pragma once

#include <complex>

#include "catalogue.hpp"

namespace library_test {

/// With 64 bits or more, it holds a double's truth to a thousandth of an ULP.
using precise = std::complex<long double>;

/// From MPC.
precise truth(function f, const arguments<double>& at);

/// From the C library in long double: far faster, and nearly always as good.
precise estimate(function f, const arguments<double>& at);

}  // namespace library_test
