#include <array>

#include "tools/draft/draft.hpp"

namespace argand {

std::span<const Equivalent> equivalents() {
  static constexpr auto table = std::to_array<Equivalent>({
      {"complex(dp)", "double complex", "std::complex<double>", "complex", "Follows the precision"},
      {"real(dp)", "double", "double", "real", "Follows the precision"},
      {"(1.0, 2.0)", "1.0 + 2.0*I", "{1.0, 2.0}", "complex(1, 2)", "A bare (1, 2) is just 2"},
      {"cmplx(x, y, dp)", "CMPLX(x, y)", "{x, y}", "complex(x, y)", "Keeps the sign of a zero"},
      {"1.5d0, 1.5_dp", "1.5", "1.5", "real(1.5)", "Fortran's plain 1.5 is single"},
      {"real(z), dble(z)", "creal(z)", "z.real()", "real(z)", ""},
      {"aimag(z)", "cimag(z)", "z.imag()", "imag(z)", ""},
      {"conjg(z)", "conj(z)", "std::conj(z)", "conj(z)", ""},
      {"abs(z)", "cabs(z)", "std::abs(z)", "abs(z)", ""},
      {"atan2(z%im, z%re)", "carg(z)", "std::arg(z)", "arg(z)", ""},
      {"sqrt(z), cdsqrt(z)", "csqrt(z)", "std::sqrt(z)", "sqrt(z)", "Also exp, log, sin, asin..."},
      {"z**2", "z * z", "z * z", "z * z", "^ is exclusive or"},
      {"z**w", "cpow(z, w)", "std::pow(z, w)", "pow(z, w)", "An int exponent multiplies"},
      {"sign(a, b)", "copysign(a, b)", "std::copysign(a, b)", "copysign(a, b)", "For reals"},
      {"mod(i, n)", "i % n", "i % n", "i % n", "fmod for reals"},
      {"nint(x)", "lround(x)", "std::lround(x)", "int(round(x))", ""},
      {"merge(a, b, c)", "c ? a : b", "c ? a : b", "c ? a : b", ""},
      {"/= .and. .or. .not.", "!= && || !", "!= && || !", "!= && || !", ""},
      {"do i = 1, n", "for (...)", "for (...)", "for (int i = 0; i < n; ++i)", ""},
      {"a(i)", "a[i - 1]", "a[i - 1]", "a[i - 1]", "Arrays start at 0"},
      {"a(i, j)", "a[j - 1][i - 1]", "a[j - 1][i - 1]", "a[j - 1][i - 1]",
       "Columns are contiguous"},
      {"dot_product(a, b)", "a loop", "a loop", "sum += conj(a[i]) * b[i]", "It conjugates a"},
      {"call g(x)", "g(&x)", "g(x)", "void g(real& x)", "Passed by reference"},
  });
  return table;
}

}  // namespace argand
