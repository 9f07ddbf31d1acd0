// How the worker reaches a sketch's kernels and its dynamic shared memory.
#pragma once

#include <utility>

#include "../cpu_entry.hpp"
#include "built_ins.hpp"

#define ARGAND_KERNEL_EXPORT ARGAND_EXPORT __attribute__((externally_visible))

extern "C" __thread char argand_dynamic_shared[];

namespace argand::emulator {

/// In a function, `extern __shared__ T name[];` becomes `T (&name)[] = DynamicShared();`.
struct DynamicShared {
  template <class Array>
  operator Array&() const {
    return *reinterpret_cast<Array*>(argand_dynamic_shared);
  }
};

template <class T>
T convert(void* buffer, double re, double im) {
  if constexpr (std::is_pointer_v<T>) {
    return static_cast<T>(buffer);
  } else if constexpr (std::is_class_v<T> && (sizeof(T) == 8 || sizeof(T) == 16)) {
    return sketch::transport<T>::load(re, im);
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(re);
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    return static_cast<T>(static_cast<long long>(re));
  } else {
    __builtin_trap();  // The program refuses the launch before this.
  }
}

template <auto Function, class = decltype(Function)>
struct Entry;

template <auto Function, class... Parameters, bool NoThrow>
struct Entry<Function, void (*)(Parameters...) noexcept(NoThrow)> {
  // Unchecked, since the arguments lie in the worker's memory.
  template <std::size_t... I>
  __attribute__((no_sanitize("thread"))) static void run([[maybe_unused]] const Argument* given) {
    Function(convert<Parameters>(given[I].buffer, given[I].re, given[I].im)...);
  }

  template <std::size_t... I>
  static constexpr auto runner(std::index_sequence<I...>) {
    return &run<I...>;
  }

  static constexpr Kernel kernel{runner(std::index_sequence_for<Parameters...>())};
};

}  // namespace argand::emulator

#define ARGAND_KERNEL(number, ...) \
  if (argand_launch == number) return &argand::emulator::Entry<&__VA_ARGS__>::kernel;

// clang-format off
#define ARGAND_KERNELS(set_parameters, ...)                                                       \
  __attribute__((used, aligned(argand::emulator::shared_spacing)))                                \
  __thread char argand_dynamic_shared[argand::emulator::max_dynamic_shared];                      \
  ARGAND_KERNEL_EXPORT void* argand_find_dynamic_shared() { return argand_dynamic_shared; }       \
  ARGAND_KERNEL_EXPORT void argand_set_parameters([[maybe_unused]] const double* parts) {         \
    set_parameters                                                                                \
  }                                                                                               \
  ARGAND_KERNEL_EXPORT const argand::emulator::Kernel* argand_find_kernel(size_t argand_launch) { \
    __VA_ARGS__                                                                                   \
    return nullptr;                                                                               \
  }
// clang-format on
