// Each function's bound, and how its error is measured.
#pragma once

#include <span>

#include "truth.hpp"

namespace library_test {

/// In ULP. For pow_int, both the bound and the error are per unit of |n|.
double bound_of(function f);

/// |got - want| in units of want's last place in T. Overflow counts as one step past the largest
/// number, and an unwanted NaN as infinitely wrong.
template <class T>
double ulp_error(T got, long double want);

/// The error that f's bound speaks of: the worse component's, or for `*`, fma and pow, normwise.
template <class T>
double error_of(function f, const arguments<T>& at, argand::complex<T> got, precise want);

template <class T>
struct worst_case {
  double error = 0;
  arguments<T> at;
};

/// The worse of `so_far` and the worst of these results. For speed, MPC is asked only where the C
/// library's estimate makes a result look nearly the worst, so the figure is always MPC's.
template <class T>
worst_case<T> worst_of(function f, std::span<const arguments<T>> inputs,
                       std::span<const argand::complex<T>> results, worst_case<T> so_far = {});

}  // namespace library_test
