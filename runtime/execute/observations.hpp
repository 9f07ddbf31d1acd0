// What the PTX executor is asked to watch for, and what it saw.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "execute/error_trace.hpp"
#include "execute/inspection.hpp"

namespace argand {

/// Bounds and alignment are always checked.
struct Watch {
  bool checks = true;  ///< For races, barriers that diverge, and memory that nothing wrote.
  bool counts = false;
  bool is_quiet = false;  ///< What a kernel prints is dropped, because another run has shown it.
  /// If not 0, the launches are cut short so as to take about this long in all.
  double budget_seconds = 0;
  bool has_shadows = false;  ///< With them, the outputs are the truth's.
  /// With shadows: the element whose error is traced, if the buffer is not -1.
  int traced_buffer = -1;
  std::uint64_t traced_element = 0;
  Inspection inspection = Inspection::none;  ///< With one, a fault still leaves an outcome.
  BlockPlace replayed;
};

/// These are counted, not timed. A request is one warp's load or store.
struct Counts {
  std::uint64_t global_requests = 0;
  std::uint64_t global_sectors = 0;  ///< Of 32 bytes.
  std::uint64_t shared_requests = 0;
  std::uint64_t shared_wavefronts = 0;  ///< Passes through the banks.
  std::uint64_t bank_conflicts = 0;     ///< The passes that a better layout would save.
  std::uint64_t branches = 0;           ///< Conditional ones, for each warp.
  std::uint64_t divergent_branches = 0;
  std::uint64_t float_operations = 0;  ///< For each thread. A fused multiply-add is two.
  std::uint64_t double_operations = 0;

  bool operator==(const Counts&) const = default;
  Counts& operator+=(const Counts& more);
};

struct LineCounts {
  std::string file;
  int line = 0;
  Counts counts;
};

/// Of one run of a launch.
struct Profile {
  Counts counts;
  std::vector<LineCounts> lines;
};

/// How far the numbers in some memory are from their shadows.
struct BufferError {
  std::uint64_t measured = 0;    ///< Numbers that were rounded on the way, and have a truth.
  std::uint64_t unknown = 0;     ///< Words whose truth is lost.
  std::uint64_t mismatches = 0;  ///< Numbers that are finite on one side only.
  double scaled_ulp = 0;         ///< The largest error, in last places of the largest number.
};

struct Observations {
  /// Warnings, and then the error that ended the run, if one did.
  Diagnostics findings;
  bool is_lack = false;           ///< That error is an instruction which the executor lacks.
  std::vector<Profile> profiles;  ///< If asked for: one for each launch.
  /// Under a budget: how much was left out. Empty if nothing was.
  std::vector<std::string> omissions;
  // Why a GPU's last bits may differ.
  bool ran_approximations = false;
  bool fused_products = false;
  std::vector<Doubt> doubts;
  ErrorTrace trace;
  Census census;
  BlockRecording recording;

  bool has_error() const {
    return !findings.empty() && findings.back().severity == Severity::error;
  }
};

}  // namespace argand
