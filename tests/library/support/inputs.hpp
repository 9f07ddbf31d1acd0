// Seeded inputs that reach the places where complex functions go wrong.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "catalogue.hpp"

namespace library_test {

/// Finite arguments for f, drawn from each region of inputs.cpp in turn.
template <class T>
std::vector<arguments<T>> sample_inputs(function f, std::size_t count, std::uint64_t seed);

/// z and w uniform in [-4, 4]^2, the region that people plot.
template <class T>
std::vector<arguments<T>> plot_inputs(std::size_t count, std::uint64_t seed);

/// Every combination of zeros, infinities, NaN and a few finite values, with both signs.
template <class T>
std::vector<argand::complex<T>> special_values();

/// Every pair of special values that is in f's domain.
template <class T>
std::vector<arguments<T>> special_inputs(function f);

}  // namespace library_test
