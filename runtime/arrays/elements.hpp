#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "sketch/kernel_plan.hpp"

namespace argand {

std::size_t count_elements(std::span<const std::size_t> shape);

/// As the front matter writes it: `[3, 4]`.
std::string describe_shape(std::span<const std::size_t> shape);

/// Zeros of that array's type, precision and shape.
Array zeros_like(const Array& array);

Point load_element(const Array& array, std::size_t index);

/// Rounds to the array's precision. Throws Error if more than rounding would be lost.
void store_element(Array& array, std::size_t index, Point value);

}  // namespace argand
