#include "render/report/run_report.hpp"

#include <algorithm>
#include <iostream>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/code_diff.hpp"
#include "check/units.hpp"
#include "numbers/number_text.hpp"
#include "render/report/output.hpp"

namespace argand::cli {
namespace {

constexpr std::string_view nothing = "-";

const KernelInfo& kernel_of(const SketchRun& run) { return map_kernel(run.build->device_code()); }

std::string short_name(const SketchRun& run) {
  return std::filesystem::path(run.build->sketch().file).filename().string();
}

std::string switches_text(const Switches& switches) {
  std::vector<std::string> words{switches.fma ? "FMA" : "no FMA"};
  if (switches.fast_math) words.emplace_back("fast math");
  if (switches.flush_to_zero) words.emplace_back("flush to zero");
  return join(words, ", ");
}

std::string against_text(const SketchRun& run) {
  if (run.host && run.build->sketch().original) {
    return std::filesystem::path(run.build->sketch().original->file).filename().string();
  }
  if (!run.truth) return run.host ? "host (no truth)" : "nothing";
  if (run.truth_source == run.build)
    return formatted("truth ({})", truth_type_name(run.build->precision()));
  return "truth of " + std::filesystem::path(run.truth_source->sketch().file).filename().string();
}

/// One row a measure and one column a sketch. A row that no sketch has a cell for is left out.
class Columns {
 public:
  explicit Columns(const std::vector<SketchRun>& runs) : runs_(runs) {}

  template <class Cell>
  void add(std::string name, Cell cell) {
    std::vector<std::string> row{std::move(name)};
    for (const SketchRun& run : runs_) row.emplace_back(cell(run));
    if (std::ranges::count(row, "") == std::ssize(runs_) + (row[0].empty() ? 1 : 0)) return;
    std::replace(row.begin() + 1, row.end(), std::string(), std::string(nothing));
    table_.push_back(std::move(row));
  }

  const Table& table() const { return table_; }

 private:
  const std::vector<SketchRun>& runs_;
  Table table_;
};

void add_speed_rows(Columns& columns, const SketchRun& first) {
  const bool on_gpu = first.build->device().backend == Backend::gpu;
  const std::string beside_first = "  beside the first";
  columns.add(on_gpu ? "compile (NVRTC)" : "compile (host)",
              [](const SketchRun& run) { return format_duration(run.build->compile_ms()); });
  columns.add(on_gpu ? "GPU kernel" : "CPU time",
              [](const SketchRun& run) { return format_timing(run.speed.kernel); });
  columns.add("  evaluations", [](const SketchRun& run) {
    return format_rate(run.speed.per_second(run.speed.kernel));
  });
  columns.add(beside_first, [&](const SketchRun& run) {
    return &run == &first ? "" : verdict(run.speed.kernel, first.speed.kernel);
  });
  if (on_gpu) {
    columns.add("arithmetic alone", [](const SketchRun& run) {
      return format_rate(run.speed.per_second(*run.speed.arithmetic));
    });
    columns.add(beside_first, [&](const SketchRun& run) {
      return &run == &first ? "" : verdict(*run.speed.arithmetic, *first.speed.arithmetic);
    });
    columns.add("transfer",
                [](const SketchRun& run) { return format_duration(run.value.times.transfer_ms); });
  }
  columns.add("CPU reference", [](const SketchRun& run) {
    return run.host ? format_duration(run.host->times.kernel_ms) : "";
  });
  columns.add(formatted("registers (sm_{})", first.build->device_code().architecture),
              [](const SketchRun& run) { return std::to_string(kernel_of(run).registers); });
  columns.add("spilled bytes",
              [](const SketchRun& run) { return std::to_string(kernel_of(run).spill_bytes); });
  columns.add("instructions", [](const SketchRun& run) {
    return run.machine_code ? std::to_string(run.machine_code->instruction_count()) : "";
  });
}

void add_error_rows(Columns& columns) {
  const auto add = [&](std::string name, auto cell) {
    columns.add(std::move(name),
                [&](const SketchRun& run) { return run.error ? cell(run, worst_of(run)) : ""; });
  };
  const auto place = [](const SketchRun& run, std::optional<Point> z) {
    return z ? format_complex(*z, run.build->precision()) : "";
  };
  columns.add("error against", against_text);
  add("  worst",
      [](const SketchRun&, const Worst& worst) { return format_ulps(worst.ulps) + " ULP"; });
  add("    at", [&](const SketchRun& run, const Worst& worst) {
    return worst.ulps > 0 ? place(run, worst.input) : "";
  });
  add("  median", [](const SketchRun& run, const Worst&) {
    return format_ulps(run.error->summary.median_ulp) + " ULP";
  });
  add("  NaN/inf mismatches",
      [](const SketchRun&, const Worst& worst) { return std::to_string(worst.mismatches); });
  add("    one at",
      [&](const SketchRun& run, const Worst& worst) { return place(run, worst.mismatch_input); });
  add("  points hunted", [](const SketchRun& run, const Worst&) {
    return run.hunt ? std::to_string(run.hunt->tried) : "";
  });
  columns.add("CPU reference's worst", [](const SketchRun& run) {
    if (!run.host_error) return std::string();
    const ErrorSummary& summary = run.host_error->summary;
    return format_ulps(summary.max_ulp) + " ULP" +
           (summary.mismatches != 0 ? formatted(", {} mismatches", summary.mismatches) : "");
  });
}

Json hunt_json(const HuntResult& hunt, Precision precision) {
  const auto finding = [&](const std::optional<Finding>& found) -> Json {
    if (!found) return nullptr;
    return {{"at", to_json(found->input, precision)},
            {"value", to_json(found->value, precision)},
            {"reference", to_json(found->reference, precision)},
            {"ulp", found->error.is_mismatch() ? Json() : Json(found->error.ulps)}};
  };
  return {{"tried", hunt.tried},
          {"mismatches", hunt.mismatches},
          {"worst", finding(hunt.worst)},
          {"mismatch", finding(hunt.mismatch)}};
}

void add_error_json(Json& json, const SketchRun& run) {
  const Precision precision = run.build->precision();
  const Worst worst = run.error ? worst_of(run) : Worst{};
  const auto measured = [&](const Json& value) { return run.error ? value : Json(); };
  json["against"] = measured(run.is_against_truth() ? "truth" : "host");
  json["truth_from"] = run.truth ? Json(run.truth_source->sketch().file) : Json();
  json["max_ulp"] = measured(worst.ulps);
  json["median_ulp"] = run.error ? Json(run.error->summary.median_ulp) : Json();
  json["worst_at"] = to_json(worst.input, precision);
  json["mismatches"] = measured(worst.mismatches);
  json["mismatch_at"] = to_json(worst.mismatch_input, precision);
  json["histogram"] = run.error ? Json(run.error->summary.histogram) : Json();
  json["host_max_ulp"] = run.host_error ? Json(run.host_error->summary.max_ulp) : Json();
  json["host_mismatches"] = run.host_error ? Json(run.host_error->summary.mismatches) : Json();
  json["hunt"] = run.hunt ? hunt_json(*run.hunt, precision) : Json();
}

Json sketch_json(const SketchRun& run, const std::vector<SketchRun>& runs) {
  const MapBuild& build = *run.build;
  const Switches& switches = build.sketch().switches;
  const Speed& speed = run.speed;
  const Speed& baseline = runs.front().speed;
  const bool is_first = &run == runs.data();
  Json json{{"file", build.sketch().file},
            {"style", style_name(build.style())},
            {"precision", type_name(build.precision())},
            {"switches",
             {{"fma", switches.fma},
              {"fast_math", switches.fast_math},
              {"flush_to_zero", switches.flush_to_zero}}},
            {"compile_ms", build.compile_ms()},
            {"kernel_ms", speed.kernel.median_ms},
            {"kernel_spread_ms", speed.kernel.spread_ms},
            {"evaluations_per_s", speed.per_second(speed.kernel)}};
  json["kernel_verdict"] = is_first ? Json() : Json(verdict(speed.kernel, baseline.kernel));
  json["arithmetic_per_s"] = speed.arithmetic ? Json(speed.per_second(*speed.arithmetic)) : Json();
  json["arithmetic_verdict"] = is_first || !speed.arithmetic
                                   ? Json()
                                   : Json(verdict(*speed.arithmetic, *baseline.arithmetic));
  json["transfer_ms"] =
      build.device().backend == Backend::gpu ? Json(run.value.times.transfer_ms) : Json();
  json["host_ms"] = run.host ? Json(run.host->times.kernel_ms) : Json();
  add_error_json(json, run);
  json["registers"] = kernel_of(run).registers;
  json["spill_bytes"] = kernel_of(run).spill_bytes;
  json["instructions"] = run.machine_code ? Json(run.machine_code->instruction_count()) : Json();
  json["same_code_as"] = Json::array();
  for (const SketchRun& other : runs) {
    if (&other == &run || !run.machine_code || !other.machine_code) continue;
    if (likeness(run.machine_code->sass, other.machine_code->sass) == Likeness::identical) {
      json["same_code_as"].push_back(other.build->sketch().file);
    }
  }
  json["notes"] = run.notes;
  return json;
}

std::string_view measure_name(Measure measure) {
  return measure == Measure::normwise ? "normwise" : "per component";
}

}  // namespace

Worst worst_of(const SketchRun& run) {
  const ErrorSummary& summary = run.error->summary;
  Worst worst{summary.max_ulp, summary.worst_input, summary.mismatches, summary.mismatch_input};
  if (!run.hunt) return worst;
  if (run.hunt->worst && run.hunt->worst->error.ulps > worst.ulps) {
    worst.ulps = run.hunt->worst->error.ulps;
    worst.input = run.hunt->worst->input;
  }
  worst.mismatches += run.hunt->mismatches;
  if (!worst.mismatch_input && run.hunt->mismatch) worst.mismatch_input = run.hunt->mismatch->input;
  return worst;
}

void print_run_table(const std::vector<SketchRun>& runs, const RunRequest& request) {
  const Grid& grid = request.grid;
  const std::string where =
      grid.view.axes == Axes::whole_range
          ? "over the whole range"
          : formatted("around {}, span {:g}", format_complex(grid.view.centre, 6), grid.view.span);
  std::cout << formatted("{}\n{}x{} points {}; errors are {}\n\n",
                         describe(runs.front().build->device()), grid.width, grid.height, where,
                         measure_name(request.measure));
  Columns columns(runs);
  columns.add("", short_name);
  columns.add("style", [](const SketchRun& run) { return style_name(run.build->style()); });
  columns.add("precision", [](const SketchRun& run) { return type_name(run.build->precision()); });
  columns.add("switches",
              [](const SketchRun& run) { return switches_text(run.build->sketch().switches); });
  add_speed_rows(columns, runs.front());
  add_error_rows(columns);
  print_table(columns.table());

  std::vector<NamedCode> codes;
  codes.reserve(runs.size());
  for (const SketchRun& run : runs)
    codes.push_back({short_name(run), run.machine_code ? &*run.machine_code : nullptr});
  std::vector<std::string> remarks = find_likenesses(codes);
  for (const SketchRun& run : runs) {
    for (const std::string& note : run.notes) remarks.push_back(short_name(run) + ": " + note);
  }
  if (!remarks.empty()) std::cout << '\n' << join(remarks, "\n") << '\n';
}

void print_run_json(const std::vector<SketchRun>& runs, const RunRequest& request) {
  const Device& device = runs.front().build->device();
  const Grid& grid = request.grid;
  Json json = json_for(device);
  json["arch"] = formatted("sm_{}", device.architecture);
  json["size"] = {grid.width, grid.height};
  json["view"] = {{"centre", to_json(grid.view.centre, Precision::float64)},
                  {"span", grid.view.span},
                  {"whole_range", grid.view.axes == Axes::whole_range}};
  json["measure"] = measure_name(request.measure);
  for (const SketchRun& run : runs) json["sketches"].push_back(sketch_json(run, runs));
  print_json(json);
}

}  // namespace argand::cli
