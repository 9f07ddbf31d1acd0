#pragma once

#include <complex>
#include <span>

namespace argand {

/// The forward discrete Fourier transform, along every axis of one array in C order.
void transform_axes(std::span<std::complex<__float128>> array, std::span<const long long> sizes);

}  // namespace argand
