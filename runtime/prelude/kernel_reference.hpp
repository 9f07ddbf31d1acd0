// Hands a kernel sketch's buffers to its serial `reference`.
#pragma once

#include <type_traits>

namespace argand::sketch {

/// Converts to a pointer to any type that has an Element's layout.
template <class Element>
struct buffer {
  void* address;

  template <class T>
  operator T*() const {  // NOLINT(google-explicit-constructor): the callee picks the type
    static_assert(sizeof(T) == sizeof(Element) &&
                      std::is_integral_v<T> == std::is_integral_v<Element> &&
                      std::is_floating_point_v<T> == std::is_floating_point_v<Element>,
                  "a parameter of reference differs from its buffer in type or precision");
    return static_cast<T*>(address);
  }
};

}  // namespace argand::sketch
