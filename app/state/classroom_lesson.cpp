// Working on the open lesson: hints, reset and checks.

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/format.hpp"
#include "numbers/number_text.hpp"
#include "source/kernel_spec.hpp"
#include "state/classroom.hpp"

namespace argand {
namespace {

/// With no more digits than it takes to tell the two apart.
std::string plot_label(const FailedValue& wrong) {
  std::string expected = wrong.expected_text();
  std::string actual = wrong.actual_text();
  for (int digits = 4; digits <= 8 && wrong.type == ScalarKind::complex; ++digits) {
    if (format_complex(wrong.expected, digits) == format_complex(wrong.actual, digits)) continue;
    expected = format_complex(wrong.expected, digits);
    actual = format_complex(wrong.actual, digits);
    break;
  }
  return formatted("expected {}\nyours {}", expected, actual);
}

/// A file has one size, so such a sketch can't be run at a check's.
bool reads_data_file(const Tab& tab) {
  if (!tab.live.kernel_build()) return false;
  const auto& kernels = tab.live.sketch().kernels;
  return kernels && std::ranges::any_of(kernels->buffers, [](const BufferSpec& buffer) {
           return !buffer.file.empty();
         });
}

}  // namespace

void Classroom::update() {
  // Typing in the playground is an answer to the offer.
  if (offers_choice_ && workspace_.current().is_modified()) show_playground();
  for (const std::string& warning : progress_.take_warnings())
    news += (news.empty() ? "" : "\n") + warning;
  if (!lesson_) return;
  if (is_checking_ && !checks_.busy()) {
    is_checking_ = false;
    if (const auto problem = checks_.problem()) {
      check_problem_ = problem->message;
    } else if (const auto checked = checks_.result(); checked && checked->report) {
      take_report(*checked->report);
    }
  }
  Tab& tab = answer();
  if (has_changed_since_check()) tab.wrong_value.reset();
  // An untouched starter isn't saved, so that a corrected one reaches the learner.
  const std::string& text = tab.editor.text();
  done_.code = text == lesson_->starter ? std::nullopt : std::optional(text);
  progress_.set(lesson_->id, done_);
  tab.is_kept_elsewhere = progress_.failure().empty();
}

void Classroom::save_now() {
  update();
  progress_.flush();
  update();
}

void Classroom::show_hint() {
  done_.hints_shown = std::min(done_.hints_shown + 1, lesson_->hints.size());
}

void Classroom::reset() {
  editor::CodeEditor& editor = answer().editor;
  if (editor.text() == lesson_->starter) return;
  done_.before_reset = editor.text();
  editor.replace_text(lesson_->starter);
  workspace_.select(answer());
}

void Classroom::undo_reset() {
  if (!done_.before_reset) return;
  editor::CodeEditor& editor = answer().editor;
  // What has been typed since the reset is swapped in, so that nothing is lost either way.
  const std::string since = editor.text();
  editor.replace_text(*done_.before_reset);
  done_.before_reset = since == lesson_->starter ? std::nullopt : std::optional(since);
  workspace_.select(answer());
}

void Classroom::check() {
  hide_counterexample();
  workspace_.select(answer());
  answer().editor.focus();
  checked_text_ = answer().editor.text();
  report_.reset();
  check_problem_.clear();
  is_checking_ = true;
  checks_.want({lesson_, answer().name(), checked_text_, ++attempts_});
}

void Classroom::stop_check() {
  is_checking_ = false;
  checks_.pause();
}

float Classroom::share_checked() const {
  const auto checked = checks_.result();
  if (!checked || checked->attempt != attempts_ || checked->count == 0) return 0;
  return static_cast<float>(checked->done) / static_cast<float>(checked->count);
}

void Classroom::take_report(const CheckReport& report) {
  report_ = report;
  if (report.passed()) done_.passed_code = checked_text_;
  if (!has_changed_since_check()) show_counterexample();
}

void Classroom::show_counterexample() {
  const CheckResult* failure = report_ ? report_->first_failure() : nullptr;
  if (failure == nullptr || !failure->counterexample) return;
  const FailedValue& wrong = *failure->counterexample;
  Tab& tab = answer();
  workspace_.select(tab);
  if (!own_arguments_) own_arguments_ = tab.arguments;
  const bool has_other_data = reads_data_file(tab);
  for (const Parameter& parameter : tab.parameters()) {
    const auto value = wrong.arguments.find(parameter.name);
    if (!has_other_data && value != wrong.arguments.end())
      workspace_.set_argument(parameter, value->second);
  }
  workspace_.choices.precision = wrong.precision;
  workspace_.choices.show_detail = false;
  tab.wrong_value = {wrong.input, wrong.buffer, wrong.shape, wrong.index,
                     (has_other_data ? "With the check's own data:\n" : "") + plot_label(wrong)};
  if (!wrong.input || std::isnan(wrong.input->re) || std::isnan(wrong.input->im)) return;
  // A tiny input would be lost at the origin of a plane.
  constexpr double smallest_in_spans = 1e-6;
  const double size = std::hypot(wrong.input->re, wrong.input->im);
  const View& view = workspace_.choices.grid.view;
  if (view.axes == Axes::linear && size > 0 && size < smallest_in_spans * view.span)
    workspace_.show_whole_range(true);
  workspace_.show_point(*wrong.input);
}

void Classroom::hide_counterexample() {
  answer().wrong_value.reset();
  if (!own_arguments_) return;
  const Arguments own = *std::exchange(own_arguments_, std::nullopt);
  // The companions follow, as they do a slider.
  for (const Parameter& parameter : answer().parameters())
    workspace_.set_argument(parameter, parameter_values({parameter}, own).front());
  workspace_.choices.probe.reset();
  workspace_.choices.grid.view = answer().stated_view().value_or(View{});
}

}  // namespace argand
