#include "tools/course/recording.hpp"

#include <sstream>

#include "base/format.hpp"
#include "base/source_text.hpp"
#include "session/kernel_run.hpp"
#include "session/race.hpp"
#include "tools/course/manifest_reader.hpp"
#include "tools/course/trial.hpp"

namespace argand {
namespace {

/// Enough points to fill the largest GPU.
constexpr int recorded_side = 2048;
constexpr std::size_t recorded_kernel_rounds = 5;

RecordedRow row_for(const Sketch& sketch) {
  return {sketch.title.empty() ? std::filesystem::path(sketch.file).stem().string() : sketch.title};
}

RecordedTable record_maps(Runtime& runtime, const TimingRequest& request,
                          const std::vector<Sketch>& sketches) {
  std::vector<Entrant> entrants;
  entrants.reserve(sketches.size());
  for (const Sketch& sketch : sketches) {
    entrants.push_back(
        {std::make_shared<MapBuild>(runtime, sketch, request.precision), request.arguments});
  }
  const Grid grid{sketches.front().view.value_or(View{}), recorded_side, recorded_side};
  const std::vector<Speed> speeds =
      race(entrants, grid, {.seconds = runtime.options().timeout_seconds});
  RecordedTable table{request.title, formatted("{0} x {0} points", recorded_side)};
  bool is_one_precision = true;
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    RecordedRow& row = table.rows.emplace_back(row_for(sketches[i]));
    row.kernel_ms = speeds[i].kernel.median_ms;
    row.arithmetic_ms = speeds[i].arithmetic.value_or(Timing{}).median_ms;
    row.registers = map_kernel(entrants[i].build->device_code()).registers;
    is_one_precision = is_one_precision && entrants[i].build->precision() == request.precision;
  }
  if (is_one_precision) table.workload += formatted(" in {}", type_name(request.precision));
  return table;
}

RecordedTable record_kernels_of(Runtime& runtime, const TimingRequest& request,
                                const std::vector<Sketch>& sketches) {
  RecordedTable table{request.title, describe_arguments(request.arguments)};
  if (!table.workload.empty()) table.workload += ", ";
  table.workload += formatted("in {}", type_name(request.precision));
  for (const Sketch& sketch : sketches) {
    const auto build = std::make_shared<KernelBuild>(runtime, sketch, request.precision);
    const KernelPlan plan = build->plan({.arguments = request.arguments});
    RecordedRow& row = table.rows.emplace_back(row_for(sketch));
    std::vector<double> times;
    double bytes = 0;
    while (times.size() < recorded_kernel_rounds) {
      const KernelRun run = run_kernels(build, plan);
      times.push_back(run.kernel_ms());
      bytes = 0;
      for (const LaunchReport& launch : run.launches) {
        bytes += static_cast<double>(launch.bytes) * launch.repeat;
        row.registers = std::max(row.registers, launch.kernel.registers);
      }
    }
    row.kernel_ms = summarise(times).median_ms;
    row.bytes_per_second = row.kernel_ms > 0 ? 1000 * bytes / row.kernel_ms : 0;
  }
  return table;
}

std::string toml_string(const std::string& text) {
  const toml::value<std::string> value(text);
  std::ostringstream stream;
  stream << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return stream.str();
}

}  // namespace

RecordedTimings record_timings(Runtime& runtime, const Lesson& lesson) {
  if (runtime.device().backend != Backend::gpu) {
    throw Error("recording needs a GPU: a CPU's times would say nothing about one");
  }
  RecordedTimings recording{runtime.device().name};
  for (const TimingRequest& request : lesson.timings) {
    std::vector<Sketch> sketches;
    for (const std::filesystem::path& path : request.sketches) {
      sketches.push_back(parse_sketch(path.string(), read_source(path)));
      if ((sketches.back().kernels == nullptr) != (sketches.front().kernels == nullptr)) {
        throw Error(formatted(R"("{}" mixes map and kernel sketches)", request.title));
      }
    }
    const auto record = sketches.front().kernels ? record_kernels_of : record_maps;
    recording.tables.push_back(record(runtime, request, sketches));
  }
  return recording;
}

std::string to_toml(const RecordedTimings& recording) {
  std::string text = formatted("# Written by `argand lesson record`.\nformat = {}\ndevice = {}\n",
                               lesson_format, toml_string(recording.device));
  for (const RecordedTable& table : recording.tables) {
    text += formatted("\n[[table]]\ntitle = {}\nworkload = {}\n", toml_string(table.title),
                      toml_string(table.workload));
    for (const RecordedRow& row : table.rows) {
      text += formatted(
          "\n[[table.row]]\nlabel = {}\nkernel_ms = {:.4g}\narithmetic_ms = {:.4g}\n"
          "bytes_per_second = {:.4g}\nregisters = {}\n",
          toml_string(row.label), row.kernel_ms, row.arithmetic_ms, row.bytes_per_second,
          row.registers);
    }
  }
  return text;
}

RecordedTimings read_recording(const std::filesystem::path& file) {
  const ManifestReader reader(file);
  RecordedTimings recording{reader.text(reader.required(reader.root(), "device"), "device")};
  for (const toml::node* table_node : reader.list(reader.root(), "table")) {
    const toml::table& source = reader.table(*table_node, "table");
    RecordedTable table{reader.text_at(source, "title"), reader.text_at(source, "workload")};
    for (const toml::node* row_node : reader.list(source, "row")) {
      const toml::table& row = reader.table(*row_node, "row");
      const auto number = [&](std::string_view key) {
        return reader.number(reader.required(row, key), key);
      };
      table.rows.push_back({reader.text_at(row, "label"), number("kernel_ms"),
                            number("arithmetic_ms"), number("bytes_per_second"),
                            reader.whole(reader.required(row, "registers"), "registers", 0, 255)});
    }
    recording.tables.push_back(std::move(table));
  }
  return recording;
}

}  // namespace argand
