// What a CPU worker and the shared object of a sketch know of each other.
#pragma once

namespace argand {

/// A run of points along one row, or of a list.
struct CpuBatch {
  const double* x;
  const double* y;
  long y_step;  ///< 0 along a row, 1 in a list.
  long count;
  bool is_double;  ///< The type of `values`, to which inputs are already rounded.
  void* values;
  /// If not null, for each part: (result - value) in units of the value's last place.
  float* residuals;
};

using CpuEvaluate = void(const CpuBatch*);
/// Takes a real and an imaginary part for each parameter.
using CpuSetParameters = void(const double*);

/// An MPFR number by value. Only the worker reads it, so a sketch needs no MPFR header.
struct BigReal {
  static constexpr int max_bits = 2304;

  double constant = 0;  ///< The value, until an operation has set `kind`.
  bool is_constant = true;
  int kind = 0;
  long exponent = 0;
  unsigned long limbs[max_bits / 64] = {};  // NOLINT(modernize-avoid-c-arrays)
};

}  // namespace argand

// Exported by the worker. `name` is that of a <math.h> function, or add, sub, mul or div.
extern "C" {
void argand_big_real(const char* name, argand::BigReal* result, const argand::BigReal* x,
                     const argand::BigReal* y);
/// Each pointer is to a real part followed by an imaginary part.
void argand_big_complex(const char* name, argand::BigReal* result, const argand::BigReal* z,
                        const argand::BigReal* w);
/// -1, 0 or 1, or 2 if either is NaN.
int argand_big_compare(const argand::BigReal* x, const argand::BigReal* y);
double argand_big_to_double(const argand::BigReal* x);
float argand_big_to_float(const argand::BigReal* x);
/// Keeps the digits of a result, for the worker's reply.
void argand_big_report(const argand::BigReal* z);
}
