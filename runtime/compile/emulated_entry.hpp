// What a kernel sketch needs around it and in it to run on the CPU. Unit::header for
// Target::emulated is `#include <emulator.hpp>` alone.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "compile/renaming.hpp"
#include "source/rewrite.hpp"

namespace argand {

/// Code to put after the sketch. `kernels[i]` is launch i's kernel, counted through the groups.
std::string emulated_entry_code(std::span<const std::string> kernels, std::size_t parameter_count);

/// Token edits that the emulator needs, in order, to merge into those of rewrite_names. They
/// overlap none of those. Throws SourceError for what exists only on the GPU.
std::vector<Rewrite::Edit> emulated_edits(const Sketch& sketch, const Outline& outline);

}  // namespace argand
