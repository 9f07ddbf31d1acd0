#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "check/array_error.hpp"
#include "session/kernel_build.hpp"

namespace argand {

struct LaunchReport {
  Launch launch;
  int repeat = 1;
  double milliseconds = 0;  ///< Of one run.
  std::size_t bytes = 0;    ///< Of the buffers that it is given, each counted once.
  KernelInfo kernel;

  double bytes_per_second() const {
    return milliseconds > 0 ? 1000 * static_cast<double>(bytes) / milliseconds : 0;
  }
};

struct OutputReport {
  std::string name;
  Array array;
  Array value;
  std::optional<Array> reference;
  std::optional<ArrayError> error;
};

/// The start of a complex buffer that the kernels are given filled.
struct InputSample {
  std::string name;
  std::size_t count = 0;  ///< Of the whole buffer.
  std::vector<Point> first;
};

enum class ReferenceKind { none, serial, same_kernels };

/// Everything that one run finds out about a kernel sketch.
struct KernelRun {
  SharedKernelBuild build;
  std::vector<LaunchReport> launches;
  std::vector<OutputReport> outputs;
  /// Of a large copy on the same device, read and written together.
  double copy_bytes_per_second = 0;
  ReferenceKind reference = ReferenceKind::none;
  double reference_ms = 0;
  std::vector<std::string> notes;  ///< What is missing, and why.
  std::vector<InputSample> inputs;

  /// Of all launches and all their repeats.
  double kernel_ms() const;
  /// Where the reference came from, in a few words.
  std::string reference_label() const;
};

/// Runs the launches on the chosen back end. Throws SourceError, Error or Cancelled.
KernelRun run_kernels(const SharedKernelBuild& build, const KernelPlan& plan,
                      const std::stop_token& stop = {});

/// Runs the reference and measures the errors. Throws if a `reference` function fails.
void add_reference(KernelRun& run, const KernelPlan& plan, const std::stop_token& stop = {});

/// Such as "256" or "16 x 16".
std::string format_extent(const std::array<unsigned, 3>& extent);
/// Such as "812 GB/s".
std::string format_bandwidth(double bytes_per_second);
/// An element of an output's value or reference, with all of its digits.
std::string format_element(const Array& field, std::size_t index, ScalarKind type);

}  // namespace argand
