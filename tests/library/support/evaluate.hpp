// The catalogue on the host, compiled once for all tests.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "catalogue.hpp"

namespace library_test {

argand::complex<float> evaluate(function f, const arguments<float>& at);
argand::complex<double> evaluate(function f, const arguments<double>& at);

/// The functions that have an error bound.
std::vector<function> bounded_functions();
/// Those and the expressions.
std::vector<function> whole_catalogue();

std::string name_of(function f);
/// Throws std::invalid_argument for an unknown name.
function function_named(std::string_view name);

std::ostream& operator<<(std::ostream& out, function f);

/// In hexadecimal, so that a failure can be pasted into a test.
std::string describe(argand::complex<double> z);

template <class T>
std::string describe(function f, const arguments<T>& at) {
  return name_of(f) + " at z = " + describe(at.z) + ", w = " + describe(at.w);
}

template <class T>
constexpr const char* precision_name = sizeof(T) == sizeof(float) ? "float" : "double";

}  // namespace library_test
