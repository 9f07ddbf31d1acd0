// The two functions that a CPU worker calls in a sketch's shared object.
#pragma once

#include "cpu_interface.hpp"
#include "cuda_math.hpp"
#include "names.hpp"

namespace argand::sketch {

/// How values of the sketch's type enter and leave. The truth's types have their own.
template <class Z>
struct transport {
  static Z load(double re, double im) {
    return same_bytes<Z>(pair<part<Z>>{static_cast<part<Z>>(re), static_cast<part<Z>>(im)});
  }
  static void store(const CpuBatch& batch, long i, const Z& w) {
    static_cast<pair<part<Z>>*>(batch.values)[i] = same_bytes<pair<part<Z>>>(w);
  }
};

template <class Z, class Function>
void evaluate(CpuBatch batch, Function f) {
  for (long i = 0; i < batch.count; ++i) {
    transport<Z>::store(batch, i, f(transport<Z>::load(batch.x[i], batch.y[i * batch.y_step])));
  }
}

template <class T>
void set(slot<T>& parameter, const double* parts) {
  if constexpr (std::is_constructible_v<double, T>) {
    parameter.value = T(parts[0]);
  } else {
    const T z = transport<T>::load(parts[0], parts[1]);
    memcpy(static_cast<void*>(&parameter.value), &z, sizeof(T));
  }
}

}  // namespace argand::sketch

#define ARGAND_EXPORT extern "C" __attribute__((visibility("default")))

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define ARGAND_PARAMETER(number, type, name)            \
  argand::sketch::slot<type> argand_parameter_##number; \
  static constexpr const type& name = argand_parameter_##number.value;

#define ARGAND_SET(number) argand::sketch::set(argand_parameter_##number, parts + 2 * number);

#define ARGAND_ENTRY(Z, set_parameters)                                                     \
  ARGAND_EXPORT void argand_evaluate(const argand::CpuBatch* batch) {                       \
    argand::sketch::evaluate<Z>(*batch, [](Z argand_z) { return argand_apply(argand_z); }); \
  }                                                                                         \
  ARGAND_EXPORT void argand_set_parameters([[maybe_unused]] const double* parts) { set_parameters }
// NOLINTEND(bugprone-macro-parentheses)
