#pragma once

#include "tools/project/kernel_source.hpp"
#include "tools/project/recording.hpp"

namespace argand::exporting {

/// driver.hpp, driver.cu and what they include.
Files driver_files(const Sketch& sketch, const KernelSource& kernel, const Recording& recording);

/// main.cpp, test.cpp, their headers and their data. If `may_call_original`, the test can be built
/// with `call_original`.
Files program_files(const Sketch& sketch, const Recording& recording, bool may_call_original);

}  // namespace argand::exporting
