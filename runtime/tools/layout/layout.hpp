#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "session/runtime.hpp"

namespace argand {

/// In bytes, as a compiler laid the type out.
struct TypeLayout {
  int size = 0;
  int alignment = 0;
  int real_offset = 0;
  int imag_offset = 0;

  bool operator==(const TypeLayout&) const = default;
};

struct LayoutRow {
  std::string family;    ///< "C99", "C++", "Fortran", "cuComplex", "Thrust", "cuda::std", "Argand".
  std::string type;      ///< As its language spells it.
  std::string compiler;  ///< What measured it.
  bool is_host = false;  ///< One of the first three, which device code can't use.
  std::optional<TypeLayout> layout;
  std::string why_missing;  ///< If there is no layout: the cause and the cure.
};

enum class TrialOutcome { worked, failed, not_run };

/// Something that was really tried.
struct LayoutTrial {
  TrialOutcome outcome = TrialOutcome::not_run;
  std::string detail;  ///< A sentence: what happened and where, or why it didn't run.
};

/// An array of one host type, handed to code that takes the CUDA types.
struct LayoutTransfer {
  std::string family;
  std::string type;
  bool copy_is_safe = false;  ///< Its size and offsets are those of every CUDA type.
  bool cast_is_safe = false;  ///< So is its alignment.
  std::string verdict;        ///< A sentence or two on both.
  /// One memcpy in, a kernel that reads and writes every element, and one memcpy back.
  LayoutTrial round_trip;
};

struct LayoutReport {
  Precision precision = Precision::float32;
  Device device;
  std::vector<LayoutRow> rows;
  std::vector<LayoutTransfer> transfers;  ///< For each host row.
  /// A CUDA type read at an address that is aligned only as a host type. It fails by design.
  LayoutTrial cast;
};

/// Whether an array of the host type may be copied or cast to every one of `cuda_types`.
LayoutTransfer judge_transfer(const LayoutRow& host, const std::vector<TypeLayout>& cuda_types);

/// Compiles and runs the probes, which takes a few seconds. A missing or failing compiler costs
/// only its own rows. Throws Error if the GPU was asked for and can't be used, and Cancelled.
LayoutReport inspect_layouts(Runtime& runtime, Precision precision,
                             const std::stop_token& stop = {});

}  // namespace argand
