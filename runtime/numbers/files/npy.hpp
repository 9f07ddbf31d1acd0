#pragma once

#include <string>
#include <string_view>

#include "numbers/array.hpp"

namespace argand {

constexpr std::string_view npy_magic = "\x93NUMPY";

/// NumPy's format, versions 1 to 3, in either order and either byte order. Throws Error.
Array decode_npy(std::string_view bytes, const Array& wanted);

std::string encode_npy(const Array& array);

}  // namespace argand
