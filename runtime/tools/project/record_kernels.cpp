#include "base/format.hpp"
#include "check/buffer_yardstick.hpp"
#include "check/travel.hpp"
#include "session/make_build.hpp"
#include "session/run.hpp"
#include "tools/project/recording.hpp"

namespace argand::exporting {
namespace {

/// As the test will count an output's elements.
Tally tally_of(const Output& output, double allowed_ulp) {
  const ErrorSummary& summary = output.error->summary;
  const bool is_off = summary.mismatches > 0 || summary.max_scaled_ulp > allowed_ulp;
  return {.agreeing = summary.measured,
          .differing = is_off ? 1U : 0U,
          .flaw = formatted(
              "here {} is off by {:.3g} ULP, with {} mismatches. --max-ulp sets the tolerance",
              output.name, summary.max_scaled_ulp, summary.mismatches)};
}

}  // namespace

Recording record_kernels(Runtime& runtime, const Sketch& sketch, const ExportOptions& options,
                         const std::stop_token& stop) {
  const SharedBuild build = make_build(runtime, sketch, options.precision, options.host_file, stop);
  const std::stop_callback end_compilation(stop, [&] { build->abandon(); });
  const Limits limits{.seconds = runtime.options().timeout_seconds, .stop = stop};
  const bool has_routine = build->host_facts().kind == Opinions::HostKind::routine;
  Runner runner(build, options.settings, limits);
  Run& run = runner.run();
  Recording recording{options.precision, runner.job()->plan};

  std::vector<double> widest(run.outputs.size());
  if (has_routine) {
    runner.add_references(nullptr);
    BufferYardstick yardstick(build->value(), *run.reference.opinion, *runner.job(), run.outputs,
                              limits);
    if (!options.max_ulp) yardstick.tally();
    for (std::size_t i = 0; i < widest.size() && !options.max_ulp; ++i)
      widest[i] = yardstick.widest_allowance(i);
    recording.reference = "recorded outputs of " + run.reference.name;
  } else {
    run.reference = choose_reference(*build, nullptr);
    for (Output& output : run.outputs) {
      output.host = output.value;
      output.error = compare(output.value, output.value, Measure::normwise);
    }
    recording.reference = "the same kernels' outputs, recorded on " + build->device().name;
  }
  recording.tolerance =
      "Errors are counted in the last place of an output's largest element. `test.cpp` gives each\n"
      "output's tolerance. Integers must be equal.";

  Verdict verdict{Ruling::pass};
  for (std::size_t i = 0; i < run.outputs.size(); ++i) {
    const Output& output = run.outputs[i];
    if (!output.error) {
      recording.notes.push_back(
          formatted("The reference doesn't take {}, so it is unchecked.", output.name));
      continue;
    }
    const double allowed = options.max_ulp && !output.value.type.is_integer()
                               ? *options.max_ulp
                               : travelling_ulps(*output.host, widest[i]);
    recording.expectations.push_back({output.name, *output.host, {allowed}});
    const Verdict own = decide(tally_of(output, allowed), Coverage::whole, run.reference.name);
    if (own.ruling >= verdict.ruling) verdict = own;
  }
  if (recording.expectations.empty()) {
    throw Error(formatted(
        "{} has no output to test. Give `output = true` to a buffer that the reference fills.",
        sketch.file));
  }
  recording.conclude(run.reference.overrule(verdict));
  return recording;
}

}  // namespace argand::exporting
