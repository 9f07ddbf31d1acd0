#include "error.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace library_test {
namespace {

constexpr double infinitely_wrong = std::numeric_limits<double>::infinity();

template <class T>
long double past_largest() {
  return std::ldexp(1.0L, std::numeric_limits<T>::max_exponent);
}

template <class T>
long double distance(T got, long double want) {
  const long double limit = past_largest<T>();
  return std::abs(std::clamp<long double>(got, -limit, limit) - std::clamp(want, -limit, limit));
}

template <class T>
long double ulp_of(long double x) {
  using limits = std::numeric_limits<T>;
  const int exponent =
      std::clamp(std::ilogb(x), limits::min_exponent - 1, limits::max_exponent - 1);
  return std::ldexp(1.0L, exponent - limits::digits + 1);
}

bool has_nan(precise z) { return std::isnan(z.real()) || std::isnan(z.imag()); }

/// The length of the error, in units of the larger component's last place.
template <class T>
double normwise_error(argand::complex<T> got, precise want) {
  const long double size = std::max(std::abs(want.real()), std::abs(want.imag()));
  if (size >= past_largest<T>() && isinf(got)) return 0;
  if (has_nan(want)) return isfinite(got) ? infinitely_wrong : 0;
  if (has_nan({got.real(), got.imag()})) return infinitely_wrong;
  const long double length =
      std::hypot(distance(got.real(), want.real()), distance(got.imag(), want.imag()));
  return static_cast<double>(length / ulp_of<T>(size));
}

}  // namespace

double bound_of(function f) {
  switch (f) {
    case function::cis: return 1;
    case function::mul:
    case function::accurate_mul:
    case function::fma:
    case function::norm:
    case function::abs: return 2;
    case function::div:
    case function::real_div:
    case function::tan:
    case function::tanh: return 4;
    case function::pow:
    case function::pow_real:
    case function::real_pow: return 8;
    default: return 3;
  }
}

template <class T>
double ulp_error(T got, long double want) {
  if (std::isnan(got) || std::isnan(want)) {
    return std::isnan(got) && std::isnan(want) ? 0 : infinitely_wrong;
  }
  return static_cast<double>(distance(got, want) / ulp_of<T>(want));
}

template <class T>
double error_of(function f, const arguments<T>& at, argand::complex<T> got, precise want) {
  const auto modulus = [](argand::complex<T> z) {
    return std::hypot(z.real() * 1.0L, z.imag() * 1.0L);
  };
  switch (f) {
    case function::mul:
    case function::fma: {
      // These two promise nothing where a product overflows.
      const long double size = modulus(at.z) * (modulus(at.w) + (f == function::fma ? 1 : 0));
      if (size >= std::numeric_limits<T>::max()) return 0;
      if (f == function::mul) return normwise_error(got, want);
      if (!isfinite(got)) return infinitely_wrong;
      return static_cast<double>(
          std::max(distance(got.real(), want.real()), distance(got.imag(), want.imag())) /
          ulp_of<T>(size));
    }
    case function::pow:
    case function::pow_real:
    case function::real_pow: return normwise_error(got, want);
    case function::pow_int: return normwise_error(got, want) / std::abs(at.w.real());
    default:
      return std::max(ulp_error(got.real(), want.real()), ulp_error(got.imag(), want.imag()));
  }
}

template <class T>
worst_case<T> worst_of(function f, std::span<const arguments<T>> inputs,
                       std::span<const argand::complex<T>> results, worst_case<T> so_far) {
  constexpr double allowance_for_estimate = 0.05;
  for (std::size_t i = 0; i < inputs.size() && so_far.error != infinitely_wrong; ++i) {
    const arguments<T>& at = inputs[i];
    const arguments<double> exact{at.z, at.w};
    if (error_of(f, at, results[i], estimate(f, exact)) + allowance_for_estimate < so_far.error)
      continue;
    const double error = error_of(f, at, results[i], truth(f, exact));
    if (error > so_far.error) so_far = {error, at};
  }
  return so_far;
}

template double ulp_error(float, long double);
template double ulp_error(double, long double);
template double error_of(function, const arguments<float>&, argand::complex<float>, precise);
template double error_of(function, const arguments<double>&, argand::complex<double>, precise);
template worst_case<float> worst_of(function, std::span<const arguments<float>>,
                                    std::span<const argand::complex<float>>, worst_case<float>);
template worst_case<double> worst_of(function, std::span<const arguments<double>>,
                                     std::span<const argand::complex<double>>, worst_case<double>);

}  // namespace library_test
