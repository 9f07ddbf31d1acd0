#pragma once

#include <cstddef>

#include "execute/transform.hpp"

namespace argand {

/// Floats and doubles by Armadillo, in double, and binary128 by Arb. The transform must be valid,
/// and both sides as large as it says. They may be the same.
void transform_on_cpu(const Transform& transform, const std::byte* input, std::byte* output);

}  // namespace argand
