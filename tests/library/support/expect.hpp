// What the tests share: both precisions, and comparisons that see signed zeros.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <vector>

#include "evaluate.hpp"
#include "special_survey.hpp"

namespace library_test {

using precisions = testing::Types<float, double>;

inline constexpr double inf = std::numeric_limits<double>::infinity();
inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();

/// The same bits, but for which NaN it is.
inline bool identical(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

inline testing::AssertionResult identical(argand::complex<double> got,
                                          argand::complex<double> want) {
  if (identical(got.real(), want.real()) && identical(got.imag(), want.imag())) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << describe(got) << " is not " << describe(want);
}

/// Whether another build's results are those of this one.
template <class T>
testing::AssertionResult same_as_here(function f, const std::vector<arguments<T>>& inputs,
                                      const std::vector<argand::complex<T>>& results) {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    testing::AssertionResult same = identical(results.at(i), evaluate(f, inputs[i]));
    if (!same) return same << " for " << precision_name<T> << ' ' << describe(f, inputs[i]);
  }
  return testing::AssertionSuccess();
}

template <class T>
testing::AssertionResult same_as_here(const std::vector<special_call<T>>& calls,
                                      const std::vector<argand::complex<T>>& results) {
  for (std::size_t i = 0; i < calls.size(); ++i) {
    testing::AssertionResult same = identical(results.at(i), special_value(calls[i]));
    if (!same) {
      return same << " for " << precision_name<T> << ' ' << name_of(calls[i].f)
                  << describe(calls[i].z) << ", parameter " << calls[i].parameter;
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace library_test
