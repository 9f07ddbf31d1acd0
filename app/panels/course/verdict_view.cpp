// Under a lesson's text: what the last check found, and the buttons.

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "editor/input_replay.hpp"
#include "panels/course/course_view.hpp"
#include "panels/messages.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

void draw_verdict_title(const std::string& title, ImU32 tint) {
  const markdown::Run run{.text = title};
  draw_runs({&run, 1}, {1.06F, tint, true});
}

void draw_check_list(const CheckReport& report) {
  const auto passed =
      std::ranges::count(report.verdicts, CheckOutcome::passed, &CheckResult::outcome);
  text(formatted("{} of {} checks passed on {}.", passed, report.verdicts.size(), report.device),
       colour::dim);
  if (!ImGui::BeginItemTooltip()) return;
  for (const CheckResult& verdict : report.verdicts) {
    if (verdict.outcome == CheckOutcome::passed) {
      text("✓ " + verdict.name, colour::good);
    } else if (verdict.outcome == CheckOutcome::failed) {
      text("✗ " + verdict.name, colour::error);
    } else {
      text("– " + verdict.name, colour::dim);
    }
  }
  ImGui::EndTooltip();
}

void draw_wrong_values(const FailedValue& wrong) {
  if (!ImGui::BeginTable("counterexample", 2, ImGuiTableFlags_SizingFixedFit)) return;
  ImGui::TableSetupColumn("name");
  ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
  const auto row = [](const char* name, const std::string& value, ImU32 tint) {
    ImGui::TableNextColumn();
    text(name, colour::dim);
    ImGui::TableNextColumn();
    wrapped(value, tint);
  };
  row("At", wrong.where(), colour::text);
  row("Expected", wrong.expected_text(), colour::good);
  row("Yours", wrong.actual_text(), colour::error);
  ImGui::EndTable();
}

}  // namespace

void CourseView::draw_failure(const CheckResult& failure) {
  const bool is_unfinished = failure.outcome == CheckOutcome::unfinished;
  draw_verdict_title((is_unfinished ? "Unfinished: " : "✗ Not yet: ") + failure.name,
                     is_unfinished ? colour::warning : colour::error);
  if (is_verdict_folded_) {
    is_verdict_folded_ = !ImGui::TextLink("Show why");
    return;
  }
  if (failure.counterexample) draw_wrong_values(*failure.counterexample);
  if (failure.diagnostics.empty()) {
    // The table has just said where.
    wrapped(failure.counterexample
                ? replace_all(failure.message, failure.counterexample->where() + " is", "It is")
                : failure.message,
            colour::dim);
  }
  draw_messages(classroom_.answer(), failure.diagnostics, nullptr);
  draw_markdown(failure.advice);
  is_verdict_folded_ = ImGui::TextLink("Hide this");
  if (!failure.counterexample || classroom_.has_changed_since_check()) return;
  ImGui::SameLine(0, em(1));
  if (ImGui::TextLink("Show it on the plot")) classroom_.show_counterexample();
  landmark("Show it on the plot");
}

void CourseView::draw_verdict() {
  const CheckReport* report = classroom_.report();
  if (classroom_.is_checking()) {
    is_verdict_folded_ = false;
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, colour::primary);
    ImGui::ProgressBar(classroom_.share_checked(), {-FLT_MIN, 0}, "Checking…");
    ImGui::PopStyleColor();
  } else if (!classroom_.check_problem().empty()) {
    draw_verdict_title("The check could not be made", colour::warning);
    wrapped(classroom_.check_problem());
  } else if (report == nullptr) {
    wrapped(formatted("Edit {}, then press Check.", classroom_.answer().name()), colour::dim);
  } else {
    if (classroom_.has_changed_since_check())
      wrapped("You have edited the code since this check.", colour::warning);
    if (const CheckResult* failure = report->first_failure()) {
      draw_failure(*failure);
    } else {
      draw_verdict_title("✓ Passed. The explanation is above.", colour::good);
    }
    draw_check_list(*report);
  }
}

void CourseView::draw_actions() {
  const LessonProgress& done = classroom_.done();
  const bool is_next = had_passed_ && !classroom_.has_changed_since_check();
  const bool has_shortcut = !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
                            editor::was_pressed(ImGuiMod_Ctrl | ImGuiKey_Enter);
  if (classroom_.is_checking()) {
    if (primary_button("Stop")) classroom_.stop_check();
  } else if (!is_next) {
    if (primary_button("Check", "Grade your answer (Ctrl+Enter).")) classroom_.check();
  } else if (const Lesson* next = classroom_.neighbour(1)) {
    if (primary_button("Next lesson", next->title)) open(next->id);
  } else if (primary_button("Finish")) {
    leave([this] { classroom_.show_contents(); });
  }
  if (has_shortcut) classroom_.check();

  if (const std::size_t count = classroom_.lesson().hints.size(); count > 0) {
    ImGui::SameLine();
    const std::size_t left = count - std::min(done.hints_shown, count);
    if (button("Hint", left == 0 ? "You have seen them all. This goes to the last."
                                 : formatted("{} left. Hints don't affect your grade.", left))) {
      classroom_.show_hint();
      scroll_to_ = Section::hint;
    }
  }
  ImGui::SameLine();
  ImGui::BeginDisabled(!done.code);
  if (button("Reset", "Go back to the starter. You can undo this.")) classroom_.reset();
  ImGui::EndDisabled();
  if (!done.before_reset) return;
  ImGui::SameLine();
  if (button("Undo reset", "Swap in the code that you had before the reset."))
    classroom_.undo_reset();
}

}  // namespace argand::ui
