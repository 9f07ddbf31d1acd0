#include "render/report/kernel_report.hpp"

#include <algorithm>
#include <iostream>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/units.hpp"

namespace argand::cli {
namespace {

Table launch_table(const KernelRun& run) {
  const bool on_gpu = run.build->device().backend == Backend::gpu;
  Table table{{"launch", "grid", "block", "runs", on_gpu ? "GPU time" : "CPU time", "bandwidth",
               "of a copy", formatted("registers (sm_{})", run.build->device_code().architecture)}};
  for (const LaunchReport& each : run.launches) {
    table.push_back(
        {each.launch.kernel, format_extent(each.launch.grid), format_extent(each.launch.block),
         std::to_string(each.repeat), format_duration(each.milliseconds),
         format_bandwidth(each.bytes_per_second()),
         formatted("{:.1f}%", 100 * each.bytes_per_second() / run.copy_bytes_per_second),
         std::to_string(each.kernel.registers)});
  }
  return table;
}

Table output_table(const KernelRun& run) {
  Table table{{"output", "value", "reference", "worst ULP", "ULP of largest", "mismatches"}};
  for (const OutputReport& output : run.outputs) {
    const ScalarKind type = output.array.type.kind;
    std::vector<std::string> sides;
    sides.reserve(output.array.shape.size());
    for (const std::size_t side : output.array.shape) sides.push_back(std::to_string(side));
    const auto cell = [&](const Array& field) {
      return field.size() == 1 ? format_element(field, 0, type)
                               : formatted("{} [{}]", kind_name(type), join(sides, ", "));
    };
    if (!output.reference || !output.error) {
      table.push_back({output.name, cell(output.value), "-", "-", "-", "-"});
      continue;
    }
    const ErrorSummary& summary = output.error->map.summary;
    table.push_back({output.name, cell(output.value), cell(*output.reference),
                     format_ulps(summary.max_ulp), format_ulps(output.error->max_scaled_ulp),
                     std::to_string(summary.mismatches)});
  }
  return table;
}

Json output_json(const OutputReport& output) {
  const auto scalar = [](const Array& field) {
    return field.size() == 1 ? to_json(field[0], field.precision()) : Json();
  };
  const std::optional<ArrayError>& error = output.error;
  return {{"name", output.name},
          {"type", kind_name(output.array.type.kind)},
          {"shape", output.array.shape},
          {"value", scalar(output.value)},
          {"host", output.reference ? scalar(*output.reference) : Json()},
          {"max_ulp", error ? Json(error->map.summary.max_ulp) : Json()},
          {"max_scaled_ulp", error ? Json(error->max_scaled_ulp) : Json()},
          {"worst_index", error ? Json(error->worst_index) : Json()},
          {"mismatches", error ? Json(error->map.summary.mismatches) : Json()}};
}

Json launch_json(const LaunchReport& report) {
  return {{"kernel", report.launch.kernel},
          {"grid", report.launch.grid},
          {"block", report.launch.block},
          {"shared_bytes", report.launch.shared_bytes},
          {"repeat", report.repeat},
          {"ms", report.milliseconds},
          {"bytes", report.bytes},
          {"bytes_per_s", report.bytes_per_second()},
          {"registers", report.kernel.registers},
          {"spill_bytes", report.kernel.spill_bytes}};
}

}  // namespace

Json kernel_run_json(const KernelRun& run) {
  Json launches = Json::array();
  int registers = 0;
  for (const LaunchReport& launch : run.launches) {
    launches.push_back(launch_json(launch));
    registers = std::max(registers, launch.kernel.registers);
  }
  Json outputs = Json::array();
  std::optional<double> max_ulp;
  std::optional<std::size_t> mismatches;
  for (const OutputReport& output : run.outputs) {
    outputs.push_back(output_json(output));
    if (!output.error) continue;
    max_ulp = std::max(max_ulp.value_or(0), output.error->map.summary.max_ulp);
    mismatches = mismatches.value_or(0) + output.error->map.summary.mismatches;
  }
  const bool has_reference = run.reference != ReferenceKind::none;
  return {{"file", run.build->sketch().file},
          {"precision", type_name(run.build->precision())},
          {"compile_ms", run.build->compile_ms()},
          {"kernel_ms", run.kernel_ms()},
          {"host_ms", has_reference ? Json(run.reference_ms) : Json()},
          {"against", has_reference ? Json("host") : Json()},
          {"reference", run.reference_label()},
          {"max_ulp", or_null(max_ulp)},
          {"mismatches", or_null(mismatches)},
          {"registers", registers},
          {"copy_bytes_per_s", run.copy_bytes_per_second},
          {"launches", launches},
          {"outputs", outputs},
          {"notes", run.notes}};
}

void print_kernel_tables(const std::vector<KernelRun>& runs) {
  std::cout << describe(runs.front().build->device()) << '\n';
  for (const KernelRun& run : runs) {
    std::cout << formatted(
        "\n{} in {}: compiled in {}, ran in {}; a copy moves {}\n\n", run.build->sketch().file,
        type_name(run.build->precision()), format_duration(run.build->compile_ms()),
        format_duration(run.kernel_ms()), format_bandwidth(run.copy_bytes_per_second));
    print_table(launch_table(run));
    std::cout << '\n';
    print_table(output_table(run));
    std::cout << '\n';
    if (run.reference != ReferenceKind::none) {
      std::cout << formatted("Errors are against {}, which took {}.\n", run.reference_label(),
                             format_duration(run.reference_ms));
    }
    for (const std::string& note : run.notes) std::cout << "Note: " << note << '\n';
  }
}

void print_kernel_json(const std::vector<KernelRun>& runs) {
  const Device& device = runs.front().build->device();
  Json json = json_for(device);
  json["arch"] = formatted("sm_{}", device.architecture);
  for (const KernelRun& run : runs) json["sketches"].push_back(kernel_run_json(run));
  print_json(json);
}

}  // namespace argand::cli
