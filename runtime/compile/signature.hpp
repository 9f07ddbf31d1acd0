#pragma once

#include <string_view>

#include "compile/device_compiler.hpp"

namespace argand {

enum class Style { argand, cucomplex, cucomplex_operators, cuda_std, thrust, own_struct };

std::string_view style_name(Style style);

/// What the compiler found that `f` takes.
struct Signature {
  Style style = Style::argand;
  Precision precision = Precision::float32;
};

/// The kernel that a map unit instantiates.
const KernelInfo& map_kernel(const DeviceCode& code);

Signature read_signature(const DeviceCode& code, const Sketch& sketch);

}  // namespace argand
