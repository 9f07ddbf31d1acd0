#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <string>

#include "execute/kernel_plan.hpp"
#include "session/job_settings.hpp"
#include "source/kernel_spec.hpp"

namespace argand {

constexpr unsigned max_block_threads = 1024;

/// Resolves every size and fills the buffers. Throws SourceError for a size that no GPU allows,
/// and Error for a bad file.
KernelPlan make_plan(const Sketch& sketch, Precision precision, const JobSettings& settings);

}  // namespace argand
