#pragma once

#include "check/judge.hpp"
#include "check/kinship.hpp"
#include "check/timing.hpp"
#include "session/build.hpp"
#include "session/tracing.hpp"

namespace argand {

/// The start of a complex buffer that the kernels are given filled.
struct InputSample {
  std::string name;
  std::size_t count = 0;  ///< Of the whole buffer.
  std::vector<Point> first;
};

/// What is known of one sketch on one job.
struct Run {
  SharedBuild build;
  JobSettings settings;
  std::vector<InputSample> inputs;
  std::vector<Output> outputs;
  std::vector<LaunchReport> launches;
  Times times;
  double copy_bytes_per_second = 0;  ///< See Outcome.

  Reference reference;
  SharedBuild truth_source;  ///< Null if there is no truth.
  std::optional<double> host_ms;
  std::optional<HuntResult> hunt;
  std::optional<HuntResult> between_pixels;  ///< See check/between_pixels.hpp.
  std::optional<Verdict> verdict;
  std::optional<Diagnosis> diagnosis;
  std::vector<std::string> notes;  ///< What is missing, and why.
  Diagnostics warnings;            ///< From the PTX executor.

  /// The worst of all its outputs and of the other inputs tried. Empty if no error was measured.
  std::optional<ErrorSummary> errors() const;
};

/// Makes a Run in steps, so that each can be shown as it comes. They throw SourceError, Error or
/// Cancelled.
class Runner {
 public:
  /// Runs the sketch on its back end.
  Runner(SharedBuild build, const JobSettings& settings, Limits limits);

  /// Runs the references, and measures the errors. With a null `truth_source` there is no truth.
  void add_references(const SharedBuild& truth_source, Measure measure = Measure::normwise);
  /// For kernels that have a routine as their reference: measures both against the truth.
  void weigh_against_truth();
  /// For a map that has a reference.
  void add_hunt(Measure measure);
  /// For a kernel sketch that has its references.
  void add_trace(const TraceTarget& target);
  void add_verdict(const Criterion& criterion);

  Run& run() { return run_; }
  const std::shared_ptr<const Job>& job() const { return job_; }

 private:
  void add_profile();
  /// Runs the checks that a GPU can't. Empty if they find nothing wrong.
  std::optional<Verdict> inspect_on_cpu();
  void add_host();
  /// Returns what it has to say of any truth that is not known.
  std::string add_truth(const SharedBuild& source);
  void note_unchecked_buffers();
  /// The sketch has been seen to end, and higher precision is only slower.
  Limits patient_limits() const { return {limits_.seconds, true, limits_.stop}; }

  Limits limits_;
  std::shared_ptr<const Job> job_;
  Run run_;
};

/// Throws Unavailable if there is nothing to measure against. `truth_source` may be null.
HuntResult hunt_worst_input(Build& build, Build* truth_source, const Arguments& arguments,
                            const View& view, Measure measure, const Limits& limits);

}  // namespace argand
