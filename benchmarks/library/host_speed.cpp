// Throughput of each function on one core, beside the C library's, which std::complex calls.
// Prints CSV.

#include <algorithm>
#include <chrono>
#include <complex>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "peers.hpp"
#include "support/evaluate.hpp"
#include "support/inputs.hpp"

namespace library_test {
namespace {

template <class T>
std::complex<T> apply(tag<function::polar>, std::complex<T> z, std::complex<T>) {
  return std::polar(z.real(), z.imag());
}

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "unknown";
}

/// The points fit in cache, but are too many for a branch predictor to learn.
template <function F, class C, class T>
[[gnu::noinline]] double nanoseconds_per_call(const std::vector<arguments<T>>& inputs) {
  static std::vector<C> results;
  results.resize(inputs.size());
  C* result = results.data();
  const auto start = std::chrono::steady_clock::now();
  for (const arguments<T>& at : inputs) {
    *result++ = apply(tag<F>{}, C(at.z.real(), at.z.imag()), C(at.w.real(), at.w.imag()));
  }
  const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
  return time.count() / static_cast<double>(inputs.size());
}

template <function F, class T>
void measure(const std::vector<arguments<T>>& inputs) {
  // The two take turns, and the best time of each counts, so that other load affects both alike.
  double ours = 1e9;
  double theirs = 1e9;
  for (int run = 0; run < 15; ++run) {
    ours = std::min(ours, nanoseconds_per_call<F, argand::complex<T>>(inputs));
    theirs = std::min(theirs, nanoseconds_per_call<F, std::complex<T>>(inputs));
  }
  std::cout << processor_name() << ',' << precision_name<T> << ',' << name_of(F) << ',' << ours
            << ',' << theirs << '\n';
}

template <class T>
void measure_all() {
  const std::vector<arguments<T>> inputs = plot_inputs<T>(1 << 16, 1);
#define ARGAND_MEASURE(name, expression) \
  if constexpr (peers_have(function::name)) measure<function::name>(inputs);
  ARGAND_FUNCTIONS(ARGAND_MEASURE)
}

}  // namespace
}  // namespace library_test

int main() {
  std::cout << "device,precision,function,argand_ns,libc_ns\n";
  library_test::measure_all<float>();
  library_test::measure_all<double>();
}
