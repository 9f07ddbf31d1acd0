#pragma once

#include <vector>

#include "render/report/output.hpp"
#include "session/kernel_run.hpp"

namespace argand::cli {

Json kernel_run_json(const KernelRun& run);

void print_kernel_tables(const std::vector<KernelRun>& runs);
void print_kernel_json(const std::vector<KernelRun>& runs);

}  // namespace argand::cli
