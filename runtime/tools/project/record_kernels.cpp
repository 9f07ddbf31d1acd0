#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "check/array_error.hpp"
#include "session/kernel_build.hpp"
#include "tools/project/recording.hpp"

namespace argand::exporting {
namespace {

/// Room for a long sum in another order.
constexpr double least_kernel_ulp = 256;
/// Over what was seen here, since a GPU orders its atomics and FMAs in its own way.
constexpr double kernel_margin = 8;

double default_allowance(double seen_ulp, Precision precision) {
  return seen_ulp > half_digits_ulp(precision)
             ? least_kernel_ulp
             : std::max(least_kernel_ulp, std::ceil(kernel_margin * seen_ulp));
}

}  // namespace

Recording record_kernels(Runtime& runtime, const Sketch& sketch, const ExportOptions& options,
                         const std::stop_token& stop) {
  KernelBuild build(runtime, sketch, options.precision, options.host_file, stop);
  const std::stop_callback end_compilation(stop, [&] { build.abandon(); });
  Recording recording{options.precision, build.plan(options.settings)};
  const KernelPlan& plan = recording.plan;
  const Outcome values = build.device().backend == Backend::gpu
                             ? build.run_on_gpu(plan, stop).outcome
                             : build.run_on_cpu(plan, stop);
  const bool has_reference = build.has_reference();
  const Outcome reference = has_reference ? build.run_reference(plan, stop) : values;
  if (has_reference) {
    recording.reference = "recorded outputs of the serial reference in " +
                          std::filesystem::path(build.reference_file()).filename().string();
  } else {
    recording.reference = "the same kernels' outputs, recorded on " + build.device().name;
    recording.notes.emplace_back(
        "The test only detects changes, because the sketch has no `void reference(...)`.");
  }
  recording.tolerance =
      "Errors are counted in the last place of an output's largest element. `test.cpp` gives each\n"
      "output's tolerance. Integers must be equal.";

  for (const NamedArray& output : values.outputs) {
    const auto found = std::ranges::find(reference.outputs, output.name, &NamedArray::name);
    if (found == reference.outputs.end()) {
      recording.notes.push_back(
          formatted("The reference doesn't take {}, so it is unchecked.", output.name));
      continue;
    }
    if (found->array.bytes.size() != output.array.bytes.size()) wire::throw_malformed();
    const ScalarKind type = output.array.type.kind;
    const ArrayError error =
        compare_arrays(as_complex(output.array), as_complex(found->array), type);
    const double allowed =
        type == ScalarKind::integer
            ? 0
            : options.max_ulp.value_or(default_allowance(error.max_scaled_ulp, options.precision));
    recording.expectations.push_back({output.name, found->array, {allowed}});
    if (error.max_scaled_ulp > allowed || error.map.summary.mismatches > 0) {
      recording.notes.push_back(formatted(
          "Expect the test to fail: here {} is off by {:.3g} ULP, with {} mismatches. --max-ulp "
          "sets the tolerance.",
          output.name, error.max_scaled_ulp, error.map.summary.mismatches));
    }
  }
  if (recording.expectations.empty()) {
    throw Error(formatted(
        "{} has no output to test. Give `output = true` to a buffer that the reference fills.",
        sketch.file));
  }
  return recording;
}

}  // namespace argand::exporting
