#include "truth.hpp"

#include <mpc.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

namespace library_test {
namespace {

constexpr mpc_rnd_t nearest = MPC_RNDNN;
constexpr int working_bits = 80;

class big_complex {
 public:
  explicit big_complex(argand::complex<double> z, int bits = working_bits) {
    mpc_init2(value_, bits);
    mpc_set_d_d(value_, z.real(), z.imag(), nearest);
  }
  big_complex(const big_complex&) = delete;
  big_complex& operator=(const big_complex&) = delete;
  ~big_complex() { mpc_clear(value_); }

  operator mpc_ptr() { return value_; }
  mpfr_ptr re() { return mpc_realref(value_); }
  mpfr_ptr im() { return mpc_imagref(value_); }
  precise rounded() { return {mpfr_get_ld(re(), MPFR_RNDN), mpfr_get_ld(im(), MPFR_RNDN)}; }

 private:
  mpc_t value_;
};

template <class Function, class... Operands>
precise apply(Function call, Operands&&... operands) {
  big_complex result(0);
  call(result, operands..., nearest);
  return result.rounded();
}

template <class Function>
precise apply_real(Function call, big_complex& z) {
  big_complex result(0);
  call(result.re(), z, MPFR_RNDN);
  return result.rounded();
}

precise true_expm1(argand::complex<double> z) {
  // Enough bits to see z^2 beside one, with several words left to cancel.
  const double size = std::clamp(std::hypot(z.real(), z.imag()), 0x1p-1074, 1.0);
  big_complex e(z, 400 - 2 * std::ilogb(size));
  mpc_exp(e, e, nearest);
  return apply(mpc_sub_ui, e, 1UL);
}

/// From the exact |1 + z|^2 - 1. mpc_log 1.4 is wrong for some long operands very close to one.
precise true_log1p(argand::complex<double> z) {
  constexpr int bits_for_any_square = 4400;
  big_complex sum(z, bits_for_any_square);
  mpc_add_ui(sum, sum, 1, nearest);
  big_complex excess(0, bits_for_any_square);
  mpc_norm(excess.re(), sum, MPFR_RNDN);
  mpfr_sub_ui(excess.re(), excess.re(), 1, MPFR_RNDN);
  big_complex result(0);
  mpfr_log1p(result.re(), excess.re(), MPFR_RNDN);
  return {result.rounded().real() / 2, apply_real(mpc_arg, sum).real()};
}

/// MPC rounds each component correctly, which for a power can take minutes where one is far smaller
/// than the other. The bound is normwise, so exp(w log z) with bits to spare will do.
precise true_power(argand::complex<double> z, argand::complex<double> w) {
  if (z == 0) return apply(mpc_pow, big_complex(z), big_complex(w));
  big_complex exponent(z, 128);
  mpc_log(exponent, exponent, nearest);
  mpc_mul(exponent, exponent, big_complex(w), nearest);
  return apply(mpc_exp, exponent);
}

/// MPC's time for tan and tanh grows with the part that makes them flat. Beyond 800 neither
/// changes within the range of double.
double before_flat(double x) { return std::clamp(x, -800.0, 800.0); }

precise true_cis(double theta) { return apply(mpc_exp, big_complex({0, theta})); }

}  // namespace

precise truth(function f, const arguments<double>& at) {
  big_complex z(at.z);
  big_complex w(at.w);
  const double x = at.z.real();
  const double y = at.z.imag();
  switch (f) {
    case function::mul:
    case function::accurate_mul: return apply(mpc_mul, z, w);
    case function::fma: return apply(mpc_fma, z, w, big_complex({x, -y}));
    case function::sqr: return apply(mpc_sqr, z);
    case function::div: return apply(mpc_div, z, w);
    case function::real_div: return apply(mpc_fr_div, w.re(), z);
    case function::reciprocal: return apply(mpc_ui_div, 1UL, z);
    case function::norm: return apply_real(mpc_norm, z);
    case function::abs: return apply_real(mpc_abs, z);
    case function::arg: return apply_real(mpc_arg, z);
    case function::cis: return true_cis(y);
    case function::polar: return true_cis(y) * static_cast<long double>(x);
    case function::sqrt: return apply(mpc_sqrt, z);
    case function::exp: return apply(mpc_exp, z);
    case function::expm1: return true_expm1(at.z);
    case function::log: return apply(mpc_log, z);
    case function::log2: return apply(mpc_log, z) * std::numbers::log2e_v<long double>;
    case function::log10: return apply(mpc_log, z) * std::numbers::log10e_v<long double>;
    case function::log1p: return true_log1p(at.z);
    case function::pow: return true_power(at.z, at.w);
    case function::pow_real:
    case function::pow_int: return true_power(at.z, at.w.real());
    case function::real_pow: return true_power(x, at.w);
    case function::sin: return apply(mpc_sin, z);
    case function::cos: return apply(mpc_cos, z);
    case function::tan: return apply(mpc_tan, big_complex({x, before_flat(y)}));
    case function::sinh: return apply(mpc_sinh, z);
    case function::cosh: return apply(mpc_cosh, z);
    case function::tanh: return apply(mpc_tanh, big_complex({before_flat(x), y}));
    case function::asin: return apply(mpc_asin, z);
    case function::acos: return apply(mpc_acos, z);
    case function::atan: return apply(mpc_atan, z);
    case function::asinh: return apply(mpc_asinh, z);
    case function::acosh: return apply(mpc_acosh, z);
    case function::atanh: return apply(mpc_atanh, z);
    default: throw std::invalid_argument("an expression has no truth");
  }
}

precise estimate(function f, const arguments<double>& at) {
  const long double x = at.z.real();
  const long double y = at.z.imag();
  const precise z(x, y);
  const precise w(at.w.real(), at.w.imag());
  switch (f) {
    case function::mul:
    case function::accurate_mul: return z * w;
    case function::fma: return z * w + conj(z);
    case function::sqr: return {(x - y) * (x + y), 2 * x * y};
    case function::div: return z * conj(w) / norm(w);
    case function::real_div: return w.real() * conj(z) / norm(z);
    case function::reciprocal: return conj(z) / norm(z);
    case function::norm: return norm(z);
    case function::abs: return abs(z);
    case function::arg: return arg(z);
    case function::cis: return exp(precise(0, y));
    case function::polar: return x * exp(precise(0, y));
    case function::sqrt: return sqrt(z);
    case function::exp: return exp(z);
    case function::expm1:
      return {std::expm1(x) * std::cos(y) - 2 * std::sin(y / 2) * std::sin(y / 2), exp(z).imag()};
    case function::log: return log(z);
    case function::log2: return log(z) * std::numbers::log2e_v<long double>;
    case function::log10: return log(z) * std::numbers::log10e_v<long double>;
    case function::log1p:
      return x < -0.5 ? log(z + 1.0L) : precise(std::log1p(2 * x + norm(z)) / 2, arg(z + 1.0L));
    case function::pow: return exp(w * log(z));
    case function::pow_real:
    case function::pow_int: return exp(w.real() * log(z));
    case function::real_pow: return exp(w * log(precise(x)));
    case function::sin: return sin(z);
    case function::cos: return cos(z);
    case function::tan: return tan(z);
    case function::sinh: return sinh(z);
    case function::cosh: return cosh(z);
    case function::tanh: return tanh(z);
    case function::asin: return asin(z);
    case function::acos: return acos(z);
    case function::atan: return atan(z);
    case function::asinh: return asinh(z);
    case function::acosh: return acosh(z);
    case function::atanh: return atanh(z);
    default: throw std::invalid_argument("an expression has no estimate");
  }
}

}  // namespace library_test
