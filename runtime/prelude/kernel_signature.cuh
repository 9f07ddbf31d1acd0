// Spells a kernel's parameter types as numbers in a mangled name, from which the runtime checks a
// launch's arguments and converts its scalars.
#pragma once

#include "names.hpp"

namespace argand::sketch {

template <class A, class B>
constexpr bool is_same = false;
template <class A>
constexpr bool is_same<A, A> = true;

template <class T, class... Choices>
constexpr bool is_any = (is_same<T, Choices> || ...);

/// As compile/kernel_binding.cpp reads it.
template <class T>
constexpr int kind_of() {
  if (is_same<T, bool>) return 2;
  if (is_any<T, char, signed char, short, int, long, long long> || __is_enum(T)) return 3;
  if (is_any<T, unsigned char, unsigned short, unsigned, unsigned long, unsigned long long>) {
    return 4;
  }
  if (is_any<T, float, double>) return 5;
  return __is_class(T) ? 6 : 0;
}

/// In decimal: the size, then a digit for the kind, then 1 for a pointer.
template <class T>
constexpr int code_of = 100 * int(sizeof(T)) + 10 * kind_of<T>();
template <>
inline constexpr int code_of<void> = 10;
template <class T>
constexpr int code_of<const T> = code_of<T>;
template <class T>
constexpr int code_of<volatile T> = code_of<T>;
template <class T>
constexpr int code_of<const volatile T> = code_of<T>;
template <class T>
constexpr int code_of<T*> = code_of<T> % 10 == 0 ? code_of<T> + 1 : 801;

template <int... Codes>
struct codes {};

template <class... Parameters>
codes<code_of<Parameters>...> codes_of(void (*)(Parameters...));

}  // namespace argand::sketch

template <class Codes>
__global__ void argand_signature() {}
