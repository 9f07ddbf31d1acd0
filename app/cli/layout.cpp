#include "tools/layout/layout.hpp"

#include <algorithm>
#include <iostream>

#include "base/format.hpp"
#include "cli/commands.hpp"
#include "cli/with_runtime.hpp"
#include "render/report/output.hpp"

namespace argand::cli {
namespace {

std::string trial_word(const LayoutTrial& trial) {
  if (trial.outcome == TrialOutcome::not_run) return "not run";
  return trial.outcome == TrialOutcome::worked ? "worked" : "failed";
}

Json trial_json(const LayoutTrial& trial) {
  return {{"outcome", trial_word(trial)}, {"detail", trial.detail}};
}

void print_layouts_as_json(const LayoutReport& report) {
  Json json = json_for(report.device);
  json["precision"] = type_name(report.precision);
  for (const LayoutRow& row : report.rows) {
    const auto number = [&](int TypeLayout::* field) {
      return row.layout ? Json((*row.layout).*field) : Json();
    };
    json["types"].push_back({{"family", row.family},
                             {"type", row.type},
                             {"compiler", row.compiler},
                             {"size", number(&TypeLayout::size)},
                             {"alignment", number(&TypeLayout::alignment)},
                             {"real_offset", number(&TypeLayout::real_offset)},
                             {"imag_offset", number(&TypeLayout::imag_offset)},
                             {"why_missing", row.layout ? Json() : Json(row.why_missing)}});
  }
  for (const LayoutTransfer& transfer : report.transfers) {
    json["transfers"].push_back({{"family", transfer.family},
                                 {"type", transfer.type},
                                 {"copy_is_safe", transfer.copy_is_safe},
                                 {"cast_is_safe", transfer.cast_is_safe},
                                 {"verdict", transfer.verdict},
                                 {"round_trip", trial_json(transfer.round_trip)}});
  }
  json["cast"] = trial_json(report.cast);
  print_json(json);
}

void print_layouts_as_text(const LayoutReport& report) {
  std::cout << formatted("Layouts in bytes, in {}, on {}\n\n", type_name(report.precision),
                         describe(report.device));
  Table table{{"", "type", "size", "alignment", "real at", "imaginary at", "measured with"}};
  for (const LayoutRow& row : report.rows) {
    const auto cell = [&](int TypeLayout::* field) {
      return row.layout ? std::to_string((*row.layout).*field) : "-";
    };
    table.push_back({row.family, row.type, cell(&TypeLayout::size), cell(&TypeLayout::alignment),
                     cell(&TypeLayout::real_offset), cell(&TypeLayout::imag_offset),
                     row.layout ? row.compiler : "not measured"});
  }
  print_table(table);
  for (const LayoutTransfer& transfer : report.transfers) {
    std::cout << formatted("\n{} to a CUDA type\n  {}\n  Round trip {}: {}\n", transfer.type,
                           transfer.verdict, trial_word(transfer.round_trip),
                           transfer.round_trip.detail);
  }
  if (!report.rows.back().layout) std::cout << '\n' << report.rows.back().why_missing << '\n';
  std::cout << formatted("\nThe unsafe cast, tried\n  {}\n", report.cast.detail);
}

int show_layouts(Runtime& runtime, const SharedOptions& shared) {
  const LayoutReport report = inspect_layouts(runtime, shared.precision);
  (shared.json ? print_layouts_as_json : print_layouts_as_text)(report);
  const bool lost_values = std::ranges::any_of(report.transfers, [](const LayoutTransfer& each) {
    return each.round_trip.outcome == TrialOutcome::failed;
  });
  return lost_values ? 1 : 0;
}

}  // namespace

void add_layout(Command& root, SharedOptions& shared) {
  Command command = root.subcommand(
      "layout", "Measure the host and CUDA complex types, and try a copy and a cast between them");
  add_shared_options(command, shared);
  command.on_run([&shared] {
    return with_runtime(shared.runtime,
                        [&](Runtime& runtime) { return show_layouts(runtime, shared); });
  });
}

}  // namespace argand::cli
