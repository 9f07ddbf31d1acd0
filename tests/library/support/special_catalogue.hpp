// Every special function under one signature. This header also goes through NVRTC.
#pragma once

#include <argand/special.hpp>

namespace library_test {

enum class special {
#define ARGAND_SPECIAL_FUNCTION(name, ...) name,
#include "../../../runtime/numbers/special_functions.inc"
};

template <class T>
struct special_call {
  argand::complex<T> z;
  special f;
  T parameter;  ///< The function's other argument, if it has one.
};

template <class T>
ARGAND_FN argand::complex<T> evaluate_special(special_call<T> call) {
  const argand::complex<T> z = call.z;
  [[maybe_unused]] const T nu = call.parameter;
  [[maybe_unused]] const T m = call.parameter;
  [[maybe_unused]] const int n = static_cast<int>(call.parameter);
  const int branch = n;
  switch (call.f) {
#define ARGAND_SPECIAL_FUNCTION(name, arguments, ...) \
  case special::name: return name arguments;
#include "../../../runtime/numbers/special_functions.inc"
  }
  return {};
}

}  // namespace library_test
