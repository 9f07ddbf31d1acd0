#include "session/run.hpp"

#include <future>

namespace argand {
namespace {

class Runner {
 public:
  Runner(const std::vector<SharedBuild>& builds, const RunRequest& request)
      : builds_(builds), request_(request) {}

  SketchRun run(const SharedBuild& build) const {
    SketchRun result{.build = build, .truth_source = truth_source(build, builds_)};
    // The other builds use the cores that the first leaves idle, and end before anything is timed.
    auto judge = std::async(std::launch::async,
                            [&] { return find_judge(*build, result.truth_source.get()); });
    auto host_built = std::async(std::launch::async, [&] { build->host(); });
    auto machine_code = std::async(std::launch::async, [&] { return build->machine_code(); });
    result.value = picture(*build, build->value(), limits());
    judge.wait();
    attempt(result, "", [&] { result.machine_code = machine_code.get(); });
    attempt(result, "no CPU reference: ", [&] { host_built.get(); });
    try {
      result.host = picture(*build, build->host(), limits());
    } catch (const Unavailable&) {  // NOLINT(bugprone-empty-catch): noted above
    }
    add_truth(result, judge.get());
    measure_errors(result);
    if (build->device().backend == Backend::cpu && build->sketch().switches.fast_math) {
      result.notes.push_back(cpu_caveat(build->sketch().switches));
    }
    return result;
  }

 private:
  Limits limits() const { return {.seconds = request_.timeout_seconds}; }
  /// The sketch has been seen to end, and higher precision is only slower.
  Limits patient_limits() const { return {.seconds = request_.timeout_seconds, .per_piece = true}; }

  Picture picture(const MapBuild& build, Opinion& opinion, const Limits& within) const {
    const Arguments arguments = all_arguments(build, request_.arguments);
    Outcome outcome = opinion.run({request_.grid.inputs(build.precision()), arguments}, within);
    return {request_.grid, arguments, 1, std::move(outcome.outputs[0].array), outcome.times};
  }

  template <class Step>
  static void attempt(SketchRun& result, std::string_view preface, Step step) {
    try {
      step();
    } catch (const Error& error) {
      result.notes.push_back(std::string(preface) + error.what());
    }
  }

  void add_truth(SketchRun& result, const Judge& judge) const {
    attempt(result, "no truth: ", [&] {
      if (!judge.is_truth) throw Unavailable(judge.why_no_truth);
      result.truth = picture(*result.build, *judge.opinion, patient_limits());
    });
    if (!result.truth) result.truth_source = nullptr;
  }

  void measure_errors(SketchRun& result) const {
    const std::optional<Picture>& reference =
        result.is_against_truth() ? result.truth : result.host;
    if (!reference) return;
    result.error = compare(result.value, *reference, request_.measure);
    if (result.truth && result.host)
      result.host_error = compare(*result.host, *result.truth, request_.measure);
    if (!result.truth && result.build->device().backend == Backend::cpu &&
        !result.build->host_is_independent()) {
      result.notes.emplace_back(
          "its CPU reference is the same build, so the error says nothing; add a sketch "
          "written with `complex` to supply the truth");
    }
    if (request_.hunt) {
      result.hunt = hunt_worst_input(*result.build, result.truth_source.get(), request_.arguments,
                                     request_.grid.view, request_.measure, patient_limits());
    }
  }

  const std::vector<SharedBuild>& builds_;
  const RunRequest& request_;
};

}  // namespace

std::vector<SketchRun> run_comparison(const std::vector<SharedBuild>& builds,
                                      const RunRequest& request) {
  const Runner runner(builds, request);
  std::vector<SketchRun> runs;
  std::vector<Entrant> entrants;
  for (const SharedBuild& build : builds) {
    runs.push_back(runner.run(build));
    entrants.push_back({build, request.arguments});
  }
  const std::vector<Speed> speeds =
      race(entrants, request.grid, {.seconds = request.timeout_seconds});
  for (std::size_t i = 0; i < runs.size(); ++i) runs[i].speed = speeds[i];
  return runs;
}

}  // namespace argand
