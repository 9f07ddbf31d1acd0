// Names what a kernel sketch uses that the CPU back end has no stand-in for.
#pragma once

#include "source/outline.hpp"
#include "source/sketch.hpp"

namespace argand {

/// Throws SourceError at the first such token, unless an `#if` on CUDA's macros guards it.
void refuse_gpu_only(const Sketch& sketch, const Outline& outline);

/// Rewords the host compiler's errors about CUDA names that it doesn't know.
Diagnostics name_gpu_only(Diagnostics diagnostics);

}  // namespace argand
