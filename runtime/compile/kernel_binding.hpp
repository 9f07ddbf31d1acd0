#pragma once

#include <string_view>

#include "execute/kernel_parameter.hpp"
#include "source/kernel_spec.hpp"

namespace argand {

/// From the mangled name of an `argand_signature` kernel.
KernelSignature read_kernel_signature(std::string_view mangled);

/// Throws SourceError at the first of the launch's arguments that its kernel can't take.
/// `parameters` are the values of the sketch's parameters.
void check_binding(const Sketch& sketch, const LaunchSpec& launch, const KernelSignature& signature,
                   Precision precision, const std::vector<Point>& parameters);

}  // namespace argand
