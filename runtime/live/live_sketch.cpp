#include "live/live_sketch.hpp"

#include "session/kernel_run.hpp"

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

LiveSketch::LiveSketch(Runtime& runtime, const Wake& wake)
    : runtime_(runtime),
      compile_(wake,
               [&runtime](const Source& source, const std::stop_token& stop, const auto& publish) {
                 pause_or_cancel(typing_delay_seconds, stop);
                 Sketch sketch = parse_sketch(source.file, source.text);
                 sketch.switches = source.switches.value_or(sketch.switches);
                 Compiled compiled{source};
                 if (sketch.kernels) {
                   compiled.kernel_build = std::make_shared<KernelBuild>(
                       runtime, std::move(sketch), source.precision, "", stop);
                 } else {
                   compiled.build = std::make_shared<MapBuild>(runtime, std::move(sketch),
                                                               source.precision, stop);
                 }
                 if (!stop.stop_requested()) publish(std::move(compiled));
               }),
      value_(wake, draw_picture),
      host_(wake, draw_picture),
      truth_(wake, draw_picture),
      errors_(wake),
      machine_code_(wake, [](const SharedBuild& build, const std::stop_token& stop,
                             const auto& publish) { publish(build->machine_code(stop)); }),
      kernel_runs_(make_kernel_task(wake)) {}

void LiveSketch::edit(const Source& source) {
  compile_.want(source);
  const auto compiled = compile_.result();
  build_is_current_ = compiled && compiled->source == source;
  if (!compiled || (compiled->build == build_ && compiled->kernel_build == kernel_build_)) return;
  abandon_build();
  build_ = compiled->build;
  kernel_build_ = compiled->kernel_build;
  if (!kernel_build_) kernel_runs_->clear();
  ++compilations_;
}

void LiveSketch::abandon_build() {
  if (build_) build_->abandon();
  if (kernel_build_) kernel_build_->abandon();
}

const Sketch& LiveSketch::sketch() const {
  return kernel_build_ ? kernel_build_->sketch() : build_->sketch();
}

void LiveSketch::run_kernels(const KernelSettings& settings) {
  if (kernel_build_) kernel_runs_->want({kernel_build_, settings});
}

void LiveSketch::show(const Grid& grid, const Arguments& arguments, const SharedBuild& truth,
                      Measure measure) {
  if (!build_ || grid.width <= 0 || grid.height <= 0) return;
  truth_source_ = truth;
  const auto request = [&](const SharedBuild& build, Opinion opinion) {
    return PictureRequest{build,
                          opinion,
                          build_->precision(),
                          grid,
                          all_arguments(*build_, arguments),
                          runtime_.options().timeout_seconds};
  };
  value_.want(request(build_, Opinion::value));
  // References wait for the result's first picture: their compilers would only delay it, and a
  // sketch that hangs would hang them too.
  const SharedPicture value = value_.result();
  if (!value || !value->is_from(build_)) return;
  host_.want(request(build_, Opinion::host));
  if (truth) {
    truth_.want(request(truth, Opinion::truth));
  } else {
    truth_.clear();
  }
  errors_.follow(error_request(Opinion::value, measure));
}

ErrorRequest LiveSketch::error_request(Opinion of, Measure measure) const {
  const bool against_truth = truth_source_ && !truth_.problem();
  const SharedPicture subject = pictures(of).result();
  const SharedPicture reference = (against_truth ? truth_ : host_).result();
  if (!subject || !subject->is_from(build_) || !reference) return {};
  if (!reference->is_from(against_truth ? truth_source_ : build_)) return {};
  if (reference->field.precision != subject->field.precision) return {};
  return {subject, reference, measure, against_truth};
}

void LiveSketch::inspect() {
  if (build_) machine_code_.want(build_);
}

void LiveSketch::shut_down() {
  abandon_build();
  compile_.pause();
  kernel_runs_->pause();
  for (PictureTask* task : {&value_, &host_, &truth_}) task->pause();
  machine_code_.pause();
}

std::shared_ptr<const Problem> LiveSketch::problem() const {
  if (auto problem = compile_.problem()) return problem;
  if (kernel_build_)
    return build_is_current_ && !kernel_runs_->busy() ? kernel_runs_->problem() : nullptr;
  return build_is_current_ && !value_.busy() ? value_.problem() : nullptr;
}

Diagnostics LiveSketch::diagnostics() const {
  if (const auto failure = problem()) return failure->diagnostics;
  if (!build_is_current_) return {};
  return (kernel_build_ ? kernel_build_->device_code() : build_->device_code()).warnings;
}

bool LiveSketch::is_stale(Opinion opinion) const {
  const SharedPicture picture = pictures(opinion).result();
  if (!picture) return false;
  const bool failed = pictures(opinion).problem() && !pictures(opinion).busy();
  return !build_is_current_ || failed ||
         !picture->is_from(opinion == Opinion::truth ? truth_source_ : build_);
}

bool LiveSketch::busy() const {
  return compile_.busy() || value_.busy() || host_.busy() || truth_.busy() || errors_.busy() ||
         machine_code_.busy() || kernel_runs_->busy();
}

const PictureTask& LiveSketch::pictures(Opinion opinion) const {
  if (opinion == Opinion::value) return value_;
  return opinion == Opinion::host ? host_ : truth_;
}

}  // namespace argand
