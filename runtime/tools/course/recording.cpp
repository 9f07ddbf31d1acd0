#include "tools/course/recording.hpp"

#include <sstream>

#include "base/format.hpp"
#include "base/source_text.hpp"
#include "session/make_build.hpp"
#include "session/race.hpp"
#include "tools/course/manifest_reader.hpp"
#include "tools/course/trial.hpp"

namespace argand {
namespace {

/// Enough points to fill the largest GPU.
constexpr int recorded_side = 2048;

RecordedTable record_table(Runtime& runtime, const TimingRequest& request,
                           const std::vector<Sketch>& sketches) {
  const JobSettings settings{.arguments = request.arguments,
                             .view = sketches.front().view,
                             .width = recorded_side,
                             .height = recorded_side};
  std::vector<Entrant> entrants;
  for (const Sketch& sketch : sketches) {
    const SharedBuild build = make_build(runtime, sketch, request.precision);
    entrants.push_back({build, std::make_shared<const Job>(build->prepare(settings))});
  }
  const std::vector<Speed> speeds = race(entrants, {.seconds = runtime.options().timeout_seconds});

  const bool is_map = entrants.front().job->is_pointwise();
  RecordedTable table{request.title, is_map ? formatted("{0} x {0} points", recorded_side)
                                            : describe_arguments(request.arguments)};
  bool is_one_precision = true;
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    const auto& [build, job] = entrants[i];
    const Sketch& sketch = sketches[i];
    RecordedRow& row = table.rows.emplace_back(RecordedRow{
        sketch.title.empty() ? std::filesystem::path(sketch.file).stem().string() : sketch.title});
    row.kernel_ms = speeds[i].kernel.median_ms;
    row.arithmetic_ms = speeds[i].arithmetic.value_or(Timing{}).median_ms;
    const std::vector<LaunchReport> launches = build->launches(*job);
    row.registers = resources_of(launches).registers;
    for (const LaunchReport& launch : launches)
      row.bytes_per_second +=
          1000 * static_cast<double>(launch.bytes) * launch.repeat / row.kernel_ms;
    is_one_precision = is_one_precision && build->precision() == request.precision;
  }
  if (!is_map && !table.workload.empty()) table.workload += ',';
  if (is_one_precision)
    table.workload +=
        formatted("{}in {}", table.workload.empty() ? "" : " ", type_name(request.precision));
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
    recording.tables.push_back(record_table(runtime, request, sketches));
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
