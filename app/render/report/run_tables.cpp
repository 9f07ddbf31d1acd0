#include "render/report/run_tables.hpp"

#include <iostream>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/code_diff.hpp"
#include "check/units.hpp"
#include "numbers/number_text.hpp"
#include "render/report/output.hpp"
#include "render/report/trace_report.hpp"
#include "session/profile_table.hpp"
#include "source/original.hpp"

namespace argand::cli {
namespace {

constexpr std::string_view nothing = "-";

std::string short_name(const Run& run) {
  return std::filesystem::path(run.build->sketch().file).filename().string();
}

std::string switches_text(const Switches& switches) {
  std::vector<std::string> words{switches.fma ? "FMA" : "no FMA"};
  if (switches.fast_math) words.emplace_back("fast math");
  if (switches.flush_to_zero) words.emplace_back("flush to zero");
  return join(words, ", ");
}

std::string against_text(const Run& run) {
  const Sketch& sketch = run.build->sketch();
  if (run.reference.opinion == nullptr) return "nothing";
  if (run.reference.role == Role::truth) {
    return run.truth_source == run.build
               ? formatted("truth ({})", run.reference.opinion->wide_type())
               : "truth of " +
                     std::filesystem::path(run.truth_source->sketch().file).filename().string();
  }
  if (sketch.original) return std::filesystem::path(sketch.original->file).filename().string();
  if (!sketch.kernels) return "host (no truth)";
  return run.reference.objection ? "its own code" : "serial reference";
}

std::string summary_of(const Array& array) {
  return array.size() == 1
             ? format_element(array, 0)
             : formatted("{} {}", kind_name(array.type.kind), describe_shape(array.shape));
}

/// One row a measure and one column a sketch. A row that no sketch has a cell for is left out.
class Columns {
 public:
  explicit Columns(const Comparison& runs) : runs_(runs) {}

  template <class Cell>
  void add(std::string name, Cell cell) {
    std::vector<std::string> row{std::move(name)};
    for (const ComparedRun& run : runs_) row.emplace_back(cell(run));
    if (std::ranges::count(row, "") == std::ssize(runs_) + (row[0].empty() ? 1 : 0)) return;
    std::replace(row.begin() + 1, row.end(), std::string(), std::string(nothing));
    table_.push_back(std::move(row));
  }

  const Table& table() const { return table_; }

 private:
  const Comparison& runs_;
  Table table_;
};

void add_speed_rows(Columns& columns, const Comparison& runs) {
  const bool on_gpu = runs.front().build->device().backend == Backend::gpu;
  const auto add_ranking = [&](auto timing_of) {
    columns.add("  beside the first", [&](const ComparedRun& run) -> std::string {
      const ComparedRun& leader = runs[run.placing.family];
      if (&run == &leader)
        return std::string(run.placing.family == 0 ? "" : unranked_label(run.placing.kinship));
      return speed_verdict(timing_of(run.speed), timing_of(leader.speed)) +
             (run.placing.family == 0 ? "" : ", beside " + short_name(leader));
    });
  };
  columns.add(on_gpu || !runs.front().build->style() ? "compile (NVRTC)" : "compile (host)",
              [](const Run& run) {
                return format_duration(run.build->compile_ms()) +
                       (run.build->device_code().is_from_nvcc ? " by nvcc" : "");
              });
  columns.add(on_gpu ? "GPU kernel" : "CPU time",
              [](const ComparedRun& run) { return format_timing(run.speed.kernel); });
  columns.add("  evaluations", [](const ComparedRun& run) {
    return run.speed.points != 0 ? format_rate(run.speed.per_second(run.speed.kernel)) : "";
  });
  add_ranking([](const Speed& speed) { return speed.kernel; });
  if (runs.front().speed.arithmetic) {
    columns.add("arithmetic alone", [](const ComparedRun& run) {
      return format_rate(run.speed.per_second(*run.speed.arithmetic));
    });
    add_ranking([](const Speed& speed) { return *speed.arithmetic; });
    columns.add("transfer", [](const Run& run) { return format_duration(run.times.transfer_ms); });
  }
  columns.add("CPU reference",
              [](const Run& run) { return run.host_ms ? format_duration(*run.host_ms) : ""; });
}

void add_code_rows(Columns& columns, int architecture) {
  const auto add = [&](std::string name, int Resources::* count) {
    columns.add(std::move(name),
                [&](const Run& run) { return std::to_string(resources_of(run.launches).*count); });
  };
  add(formatted("registers (sm_{})", architecture), &Resources::registers);
  add("spilled bytes", &Resources::spill_bytes);
  add("stack bytes", &Resources::stack_bytes);
  add("shared bytes", &Resources::shared_bytes);
  columns.add("occupancy", [](const Run& run) {
    return format_occupancy(resources_of(run.launches).occupancy);
  });
  columns.add("instructions",
              [](const ComparedRun& run) { return std::to_string(run.build->instructions()); });
}

void add_error_rows(Columns& columns) {
  const auto add = [&](std::string name, auto cell) {
    columns.add(std::move(name), [&](const Run& run) {
      const std::optional<ErrorSummary> errors = run.errors();
      return errors ? cell(run, *errors) : "";
    });
  };
  const auto place = [](const Run& run, std::optional<Point> z) {
    return z ? format_complex(*z, run.build->precision()) : "";
  };
  const auto ulps = [](const ErrorSummary& errors, double figure) {
    return errors.measured != 0 || figure > 0 ? format_ulps(figure) + " ULP" : "no finite value";
  };
  columns.add("error against", against_text);
  add("  worst",
      [&](const Run&, const ErrorSummary& errors) { return ulps(errors, errors.max_ulp); });
  add("    at", [&](const Run& run, const ErrorSummary& errors) {
    return errors.max_ulp > 0 ? place(run, errors.worst_input) : "";
  });
  add("  in the largest element's ULP", [&](const Run& run, const ErrorSummary& errors) {
    return run.build->style() ? "" : ulps(errors, errors.max_scaled_ulp);
  });
  add("  median",
      [&](const Run&, const ErrorSummary& errors) { return ulps(errors, errors.median_ulp); });
  add("  NaN/inf mismatches",
      [](const Run&, const ErrorSummary& errors) { return std::to_string(errors.mismatches); });
  add("    one at", [&](const Run& run, const ErrorSummary& errors) {
    return place(run, errors.mismatch_input);
  });
  columns.add("  points hunted",
              [](const Run& run) { return run.hunt ? std::to_string(run.hunt->tried) : ""; });
  columns.add("CPU reference's worst", [](const Run& run) {
    if (run.outputs.empty() || !run.outputs[0].host_error) return std::string();
    const ErrorSummary& summary = run.outputs[0].host_error->summary;
    return format_ulps(summary.max_ulp) + " ULP" +
           (summary.mismatches != 0 ? formatted(", {} mismatches", summary.mismatches) : "");
  });
}

void print_columns(const Comparison& runs) {
  Columns columns(runs);
  columns.add("", short_name);
  columns.add("style", [](const Run& run) {
    return run.build->style() ? style_name(*run.build->style()) : "";
  });
  columns.add("precision", [](const Run& run) { return type_name(run.build->precision()); });
  columns.add("switches",
              [](const Run& run) { return switches_text(run.build->sketch().switches); });
  for (const Output& output : runs.front().outputs) {
    if (output.name.empty()) continue;
    columns.add("output " + output.name, [&](const Run& run) {
      const auto own = std::ranges::find(run.outputs, output.name, &Output::name);
      return own != run.outputs.end() ? summary_of(own->value) : "";
    });
  }
  add_speed_rows(columns, runs);
  add_code_rows(columns, runs.front().build->device_code().architecture);
  add_error_rows(columns);
  columns.add("difference from the first", [&](const ComparedRun& run) -> std::string {
    if (!run.placing.gap) return "";
    const bool has_other_leader = run.placing.family != 0 && &runs[run.placing.family] != &run;
    return format_gap(*run.placing.gap, !run.build->style()) +
           (has_other_leader ? ", from " + short_name(runs[run.placing.family]) : "");
  });
  columns.add("verdict",
              [](const Run& run) { return run.verdict ? ruling_name(run.verdict->ruling) : ""; });
  print_table(columns.table());
}

Table launch_table(const Run& run) {
  const bool on_gpu = run.build->device().backend == Backend::gpu;
  Table table{{"launch", "grid", "block", "runs", on_gpu ? "GPU time" : "CPU time", "bandwidth",
               "of a copy", formatted("registers (sm_{})", run.build->device_code().architecture),
               "shared", "stack", "occupancy"}};
  for (const LaunchReport& each : run.launches) {
    table.push_back({each.launch.kernel, format_extent(each.launch.grid),
                     format_extent(each.launch.block), std::to_string(each.repeat),
                     format_duration(each.milliseconds), format_bandwidth(each.bytes_per_second()),
                     format_share_of_copy(each, run.copy_bytes_per_second),
                     std::to_string(each.kernel.registers), formatted("{} B", each.shared_bytes()),
                     formatted("{} B", each.kernel.stack_bytes), format_occupancy(each.occupancy)});
  }
  // The executor's bandwidth would say nothing about a GPU's.
  if (!on_gpu) {
    for (auto& row : table) row.erase(row.begin() + 5, row.begin() + 7);
  }
  return table;
}

void print_profiles(const Run& run) {
  for (const LaunchReport& each : run.launches) {
    if (!each.profile) continue;
    std::cout << formatted("\n{} in {}. {}\n", each.launch.kernel, short_name(run),
                           profile_caption);
    print_table(profile_table(*each.profile, run.build->sketch().file));
  }
}

Table output_table(const Run& run) {
  Table table{{"output", "value", "reference", "worst ULP", "ULP of largest", "mismatches"}};
  for (const Output& output : run.outputs) {
    if (!output.error) {
      table.push_back({output.name, summary_of(output.value), "-", "-", "-", "-"});
      continue;
    }
    const ErrorSummary& summary = output.error->summary;
    const auto ulps = [&](double figure) {
      return summary.measured != 0 ? format_ulps(figure) : "-";
    };
    table.push_back({output.name, summary_of(output.value),
                     summary_of(*output.reference(run.reference.role)), ulps(summary.max_ulp),
                     ulps(summary.max_scaled_ulp), std::to_string(summary.mismatches)});
  }
  return table;
}

void print_launches(const ComparedRun& run) {
  std::cout << formatted("{} in {}: compiled in {} to {} instructions, ran in {}{}\n\n",
                         run.build->sketch().file, type_name(run.build->precision()),
                         format_duration(run.build->compile_ms()), run.build->instructions(),
                         format_duration(run.times.kernel_ms),
                         run.copy_bytes_per_second != 0
                             ? "; a copy moves " + format_bandwidth(run.copy_bytes_per_second)
                             : "");
  print_table(launch_table(run));
  std::cout << '\n';
  print_table(output_table(run));
  if (run.reference.role == Role::truth) {
    std::cout << formatted("\nErrors are against the {}.\n", against_text(run));
  } else if (run.host_ms) {
    std::cout << formatted("\nErrors are against {}, which took {}.\n", run.reference.name,
                           format_duration(*run.host_ms));
  }
}

void print_heading(const Run& first, Measure measure) {
  std::cout << describe(first.build->device()) << '\n';
  if (first.build->style()) {
    const Grid grid = first.settings.grid_for(first.build->sketch());
    const std::string where = grid.view.axes == Axes::whole_range
                                  ? "over the whole range"
                                  : formatted("around {}, span {:g}",
                                              format_complex(grid.view.centre, 6), grid.view.span);
    std::cout << formatted("{}x{} points {}; errors are {}\n", grid.width, grid.height, where,
                           measure_name(measure));
  }
  std::cout << '\n';
}

/// Each once. Any verdict but a pass goes to standard error, and is not repeated here.
void add_notes(std::vector<std::string>& remarks, const Comparison& runs) {
  for (const ComparedRun& run : runs) {
    for (const std::string& note : run.notes) {
      const std::string remark = short_name(run) + ": " + note;
      if (run.verdict && run.verdict->text() == note) continue;
      if (std::ranges::count(remarks, remark) == 0) remarks.push_back(remark);
    }
    for (const Diagnostic& warning : run.warnings) {
      const std::string remark = to_text({warning});
      if (std::ranges::count(remarks, remark) == 0) remarks.push_back(remark);
    }
  }
}

void print_remarks(const std::vector<std::string>& remarks) {
  if (!remarks.empty()) std::cout << '\n' << join(remarks, "\n") << '\n';
}

}  // namespace

void print_comparison(const Comparison& runs, Measure measure) {
  print_heading(runs.front(), measure);
  if (runs.size() == 1 && !runs.front().build->style()) {
    print_launches(runs.front());
  } else {
    print_columns(runs);
  }
  for (const Run& run : runs) {
    print_profiles(run);
    if (run.diagnosis) print_diagnosis(*run.diagnosis, run.build->sketch().file);
  }

  std::vector<NamedCode> codes;
  for (const ComparedRun& run : runs)
    codes.push_back({short_name(run), run.machine_code ? &*run.machine_code : nullptr});
  std::vector<std::string> remarks = find_likenesses(codes);
  add_notes(remarks, runs);
  for (const ComparedRun& run : runs) {
    if (run.verdict && run.verdict->passed())
      remarks.push_back(formatted("{}: pass: {}", short_name(run), run.verdict->text()));
  }
  print_remarks(remarks);
}

void print_sweep(std::span<const Comparison> steps, const Sweep& sweep, Measure measure) {
  const std::vector<SweepPoint> points = points_of(steps);
  const Run& first = steps[points.at(0).step].front();
  print_heading(first, measure);
  const bool on_gpu = first.build->device().backend == Backend::gpu;
  Table table{{sweep.name, "sketch", on_gpu ? "GPU time" : "CPU time",
               formatted("occupancy (sm_{})", first.build->device_code().architecture),
               std::string(swept_error_name(first.build->sketch())), "mismatches",
               first.verdict ? "verdict" : ""}};
  for (const SweepPoint& point : points) {
    table.push_back({sweep.values[point.step], short_name(steps[point.step][point.sketch]),
                     format_timing(point.time), format_occupancy(point.occupancy),
                     point.ulps ? format_ulps(*point.ulps) : "-",
                     point.ulps || point.mismatches != 0 ? std::to_string(point.mismatches) : "-",
                     std::string(point.verdict ? ruling_name(point.verdict->ruling) : "")});
  }
  print_table(table);
  std::vector<std::string> remarks;
  for (const Comparison& step : steps) add_notes(remarks, step);
  print_remarks(remarks);
}

}  // namespace argand::cli
