#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "execute/kernel_plan.hpp"
#include "execute/program.hpp"
#include "prelude/cpu_interface.hpp"
#include "workers/cpu/shared_library.hpp"

namespace argand {

// A user's own routine is called on one thread, since it may keep state in SAVE, COMMON or static
// variables. If it ends the program, these throw FatalError.

using OriginalEntry = void(void** arguments, void* result);

/// Room for the widest number.
struct alignas(32) NumberCell {
  std::array<std::byte, 32> bytes{};
};

/// An original as a function of z.
class OriginalFunction {
 public:
  /// If `is_muted`, standard output is dropped while this lives: a `print` at every point of a
  /// picture would bury all else.
  OriginalFunction(const SharedLibrary& library, const Program& program,
                   const std::vector<Point>& parameters, bool is_muted);
  OriginalFunction(const OriginalFunction&) = delete;
  OriginalFunction& operator=(const OriginalFunction&) = delete;
  ~OriginalFunction();

  void operator()(const CpuBatch& batch);

 private:
  Point value_at(Point z);

  const Program& program_;
  OriginalEntry* entry_;
  std::vector<NumberCell> fresh_cells_;
  std::vector<NumberCell> cells_;
  std::vector<void*> addresses_;
  Point input_;  ///< Of the call in progress.
};

/// Runs it on the plan's buffers, converted to its own types and back. Returns its time in
/// milliseconds.
double run_original(const SharedLibrary& library, const Program& program, KernelPlan& plan);

}  // namespace argand
