#include "live/live_errors.hpp"

#include "check/between_pixels.hpp"
#include "check/judge.hpp"

namespace argand {

ErrorTask::ErrorTask(const Wake& wake)
    : Task(wake, [](const ErrorRequest& request, const std::stop_token&, const Publish& publish) {
        publish(
            {compare(*request.value, *request.reference, request.measure), request.against_truth});
      }) {}

void ErrorTask::follow(const ErrorRequest& request) {
  if (request.value && request.reference && request.value->matches(*request.reference))
    want(request);
}

void judge_pictures(const VerdictRequest& request, const std::stop_token& stop,
                    const VerdictTask::Publish& publish) {
  // It may run the reference again, which a view that is still moving has no use for.
  constexpr double rest_seconds = 0.1;
  pause_or_cancel(rest_seconds, stop);
  Build& build = *request.build;
  const Picture& value = *request.value;
  const Reference reference = choose_reference(build, request.truth_source.get());
  Output output{.value = value.field,
                .error = compare(value, *request.reference, Measure::normwise)};
  (reference.role == Role::truth ? output.truth : output.host) = request.reference->field;
  const Job job{value.grid.inputs(build.precision()), value.arguments};
  const Limits limits{request.timeout_seconds, true, stop};
  Evidence evidence{build, reference, job, {&output, 1}, value.grid.view};
  const std::optional<HuntResult> more = error_between_pixels(evidence, Measure::normwise, limits);
  if (more) evidence.hunt = &*more;
  publish({judge(evidence, {}, limits), with_hunt(output.error->summary, evidence.hunt),
           reference.role == Role::truth, request.value, request.reference});
}

}  // namespace argand
