#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "panels/porting.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

void draw_layout_rows(const LayoutReport& report) {
  if (!begin_report_table("layouts", {"", "Type", "Size", "Alignment", "Offsets", "Measured by"}))
    return;
  for (const LayoutRow& row : report.rows) {
    const ImU32 tint = row.layout ? colour::text : colour::dim;
    ImGui::TableNextRow();
    text_cell(row.family, tint);
    ImGui::TableNextColumn();
    {
      const CodeFont font;
      text(row.type, tint);
    }
    if (const auto& layout = row.layout) {
      text_cell(std::to_string(layout->size));
      text_cell(std::to_string(layout->alignment),
                layout->alignment < layout->size ? colour::warning : colour::text);
      text_cell(formatted("{}, {}", layout->real_offset, layout->imag_offset));
    }
    ImGui::TableSetColumnIndex(5);
    wrapped(row.layout ? row.compiler : row.why_missing, colour::dim);
  }
  ImGui::EndTable();
}

ImU32 trial_tint(TrialOutcome outcome) {
  if (outcome == TrialOutcome::not_run) return colour::dim;
  return outcome == TrialOutcome::worked ? colour::good : colour::error;
}

void draw_transfers(const LayoutReport& report) {
  if (!begin_report_table("transfers",
                          {"Host array", "Copy", "Cast", "Round trip through one memcpy"}))
    return;
  for (const LayoutTransfer& transfer : report.transfers) {
    const auto row = std::ranges::find(report.rows, transfer.family, &LayoutRow::family);
    const bool is_measured = row != report.rows.end() && row->layout;
    text_cell(transfer.family);
    for (const bool is_safe : {transfer.copy_is_safe, transfer.cast_is_safe}) {
      ImGui::TableNextColumn();
      if (!is_measured) continue;
      text(is_safe ? "safe" : "not safe", is_safe ? colour::good : colour::warning);
      tooltip(transfer.verdict);
    }
    wrapped_cell(transfer.round_trip.detail, trial_tint(transfer.round_trip.outcome));
  }
  ImGui::EndTable();
}

void draw_layout_report(const LayoutReport& report) {
  draw_layout_rows(report);
  draw_transfers(report);
  std::string last;
  for (const LayoutTransfer& transfer : report.transfers) {
    if (std::exchange(last, transfer.verdict) != transfer.verdict) wrapped(transfer.verdict);
  }
  ImGui::SeparatorText("The cast, tried");
  wrapped(report.cast.detail,
          report.cast.outcome == TrialOutcome::not_run ? colour::dim : colour::text);
}

}  // namespace

void draw_layout_window(const Porting& porting, Choices& choices) {
  if (!begin_tool_window("Layout inspector", choices.show_layouts, em(48))) return;
  const auto& task = porting.tasks().layouts;
  const auto report = task.result();
  const Precision precision = choices.precision;
  if (const auto problem = task.problem(); problem && !task.busy()) {
    wrapped(problem->message, colour::error);
  } else if (report && report->precision == precision) {
    text(formatted("Complex types of {}, in bytes. The toolbar sets the precision.",
                   type_name(precision)),
         colour::dim);
    draw_layout_report(*report);
  } else {
    text("Compiling and running a probe for each type…", colour::dim);
  }
  ImGui::End();
}

}  // namespace argand::ui
