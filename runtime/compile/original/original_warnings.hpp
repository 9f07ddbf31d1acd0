#pragma once

#include <stop_token>

#include "base/diagnostic.hpp"

namespace argand {

struct Original;

/// Each CMPLX of a Fortran original that rounds doubles to single precision. It runs gfortran's
/// parser, if the text has a CMPLX at all. Empty for another language, without gfortran, or if the
/// file doesn't compile. Throws only Cancelled.
Diagnostics original_warnings(const Original& original, const std::stop_token& stop = {});

}  // namespace argand
