#include "panels/sweep_panel.hpp"

#include <imgui_internal.h>
#include <implot.h>
#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/units.hpp"
#include "numbers/number_text.hpp"
#include "panels/accuracy_badge.hpp"
#include "source/kernel_spec.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

/// Around the present value, and within any range that the slider has.
std::string suggested_values(const Parameter& parameter, Point value) {
  std::vector<std::string> values;
  const bool has_range = parameter.type != ScalarKind::complex;
  for (const double factor : {0.125, 0.25, 0.5, 1.0, 2.0}) {
    Point z{value.re * factor, value.im * factor};
    if (value == Point{}) z.re = factor * (has_range ? parameter.max / 2 : 1);
    if (has_range) z.re = std::clamp(z.re, parameter.min, parameter.max);
    if (parameter.type == ScalarKind::integer) z.re = std::ceil(z.re);
    const std::string text = format_scalar(z, sketch_type(parameter.type, Precision::float32));
    if (values.empty() || values.back() != text) values.push_back(text);
  }
  return join(values, ", ");
}

void draw_sweep_table(const SweepResult& result, const char* time_name, ImVec2 size) {
  const bool has_names = result.names.size() > 1;
  if (!ImGui::BeginTable("sweep", has_names ? 5 : 4,
                         ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_ScrollX |
                             ImGuiTableFlags_SizingFixedFit,
                         size)) {
    return;
  }
  ImGui::TableSetupScrollFreeze(0, 1);
  for (const char* heading : {result.sweep.name.c_str(), "Sketch", time_name, "Error", "Verdict"}) {
    if (has_names || heading != std::string_view("Sketch")) ImGui::TableSetupColumn(heading);
  }
  ImGui::TableHeadersRow();
  for (const SweepPoint& point : result.points) {
    text_cell(result.sweep.values[point.step]);
    if (has_names)
      text_cell(result.names[point.sketch],
                ImGui::GetColorU32(ImPlot::GetColormapColor(static_cast<int>(point.sketch))));
    text_cell(format_timing(point.time));
    tooltip("Occupancy: " + format_occupancy(point.occupancy));
    text_cell(point.ulps ? format_ulps(*point.ulps) : "-");
    tooltip(result.error_name);
    text_cell(ruling_name(point.verdict->ruling), tint_of(point.verdict->ruling));
    tooltip(point.verdict->text());
  }
  ImGui::EndTable();
}

void draw_sweep_plot(const SweepResult& result, const std::string& title, ImVec2 size,
                     std::optional<double> (*figure_of)(const SweepPoint&)) {
  constexpr ImPlotFlags flags =
      ImPlotFlags_NoLegend | ImPlotFlags_NoMenus | ImPlotFlags_NoInputs | ImPlotFlags_NoFrame;
  if (!ImPlot::BeginPlot(title.c_str(), size, flags)) return;
  const std::vector<std::string>& values = result.sweep.values;
  const auto last = static_cast<double>(values.size() - 1);
  const auto longest = std::ranges::max(values, {}, &std::string::size);
  // Only as many places are named as have room.
  const auto every =
      static_cast<std::size_t>(1 + (ImGui::CalcTextSize(longest.c_str()).x + em(0.4F)) *
                                       (last + 1) / std::max(size.x - em(3), em(2)));
  std::vector<const char*> labels;
  labels.reserve(values.size());
  for (const std::string& value : values)
    labels.push_back(labels.size() % every == 0 ? value.c_str() : "");

  std::vector<std::vector<ImPlotPoint>> lines(result.names.size());
  double low = HUGE_VAL;
  double high = 0;
  for (const SweepPoint& point : result.points) {
    const std::optional<double> figure = figure_of(point);
    if (!figure) continue;
    lines[point.sketch].emplace_back(static_cast<double>(point.step), *figure);
    low = std::min(low, *figure);
    high = std::max(high, *figure);
  }
  const bool is_wide = low > 0 && high > 30 * low;
  ImPlot::SetupAxes(result.sweep.name.c_str(), nullptr);
  ImPlot::SetupAxisTicks(ImAxis_X1, 0, last, static_cast<int>(labels.size()), labels.data());
  if (is_wide) ImPlot::SetupAxisScale(ImAxis_Y1, ImPlotScale_Log10);
  ImPlot::SetupAxesLimits(-0.5, last + 0.5, is_wide ? low / 2 : 0,
                          high > 0 ? high * (is_wide ? 2 : 1.1) : 1, ImPlotCond_Always);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].empty()) continue;
    ImPlot::SetNextLineStyle(ImPlot::GetColormapColor(static_cast<int>(i)), em(0.12F));
    ImPlot::SetNextMarkerStyle(ImPlotMarker_Circle, em(0.25F));
    ImPlot::PlotLine(formatted("##{}", i).c_str(), &lines[i][0].x, &lines[i][0].y,
                     static_cast<int>(lines[i].size()), 0, 0, sizeof(ImPlotPoint));
  }
  ImPlot::EndPlot();
}

void draw_sweep(const SweepResult& result) {
  for (const std::string& failure : result.failures) wrapped(failure, colour::error);
  if (result.points.empty()) return;
  const char* time_name = result.backend == Backend::gpu ? "GPU time" : "CPU time";
  const ImVec2 room = ImMax(ImGui::GetContentRegionAvail(), {em(12), em(8)});
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float table = std::min(em(result.names.size() > 1 ? 27 : 21), room.x / 2);
  draw_sweep_table(result, time_name, {table, room.y});
  ImVec2 plot(room.x - table - gap, room.y);
  const bool is_stacked = plot.x < 1.5F * plot.y;
  (is_stacked ? plot.y : plot.x) = ((is_stacked ? plot.y : plot.x) - gap) / 2;
  ImGui::SameLine();
  ImGui::BeginGroup();
  draw_sweep_plot(result, formatted("{} in ms", time_name), plot,
                  [](const SweepPoint& point) { return std::optional(point.time.median_ms); });
  if (!is_stacked) ImGui::SameLine();
  draw_sweep_plot(result, "Error in ULP", plot, [](const SweepPoint& point) { return point.ulps; });
  ImGui::EndGroup();
}

}  // namespace

void SweepPanel::choose(const Tab& tab, const std::string& name) {
  name_ = name;

  const std::vector<Parameter>& parameters = tab.live.build()->sketch().parameters;
  const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
  if (parameter != parameters.end()) {
    values_ = suggested_values(*parameter, parameter_values({*parameter}, tab.arguments).front());
    return;
  }
  constexpr std::array usual{"32, 64, 128, 256, 512", "8x8, 16x8, 16x16, 32x8, 32x32",
                             "4x4x4, 8x4x4, 8x8x4, 8x8x8"};
  values_ = usual.at(tab.live.build()->sketch().kernels->launches().front()->block.size() - 1);
}

void SweepPanel::draw_choices(const Tab& tab, Studies& studies) {
  std::vector<std::string> names;
  for (const Parameter& parameter : tab.live.build()->sketch().parameters)
    names.push_back(parameter.name);
  if (tab.live.has_kernels() && std::ranges::count(names, "block") == 0)
    names.emplace_back("block");
  if (names.empty())
    return wrapped("There is nothing to sweep. Give the sketch a parameter, under [params].",
                   colour::dim);
  if (std::ranges::count(names, name_) == 0) choose(tab, names.front());

  label("Sweep", em(6));
  if (ImGui::BeginCombo("##swept", name_.c_str())) {
    for (const std::string& name : names) {
      if (ImGui::Selectable(name.c_str(), name == name_)) choose(tab, name);
      landmark("sweep " + name);
    }
    ImGui::EndCombo();
  } else {
    landmark("swept");
  }
  ImGui::SameLine();
  label("over", std::clamp(ImGui::GetContentRegionAvail().x - em(12), em(6), em(22)));
  text_field("##values", "values, with commas between them", values_);
  ImGui::SameLine();
  if (studies.tasks().sweep.busy()) {
    if (button("Stop")) studies.stop_sweep();
    ImGui::SameLine();
    return text("Running…", colour::dim);
  }
  ImGui::BeginDisabled(!tab.live.has_run() || !tab.live.is_current() ||
                       tab.live.build()->is_preview());
  if (primary_button("Run the sweep", "Runs, checks and times every open sketch that it suits.")) {
    try {
      mistake_.clear();
      studies.start_sweep(parse_sweep(name_, values_));
    } catch (const Error& error) {
      mistake_ = error.what();
    }
  }
  ImGui::EndDisabled();
}

void SweepPanel::draw(const Tab& tab, Studies& studies) {
  if (!tab.live.build()) return wrapped("The sketch has not compiled yet.", colour::dim);
  draw_choices(tab, studies);
  const auto& task = studies.tasks().sweep;
  const auto problem = task.busy() ? nullptr : task.problem();
  if (!mistake_.empty() || problem)
    return wrapped(mistake_.empty() ? problem->message : mistake_, colour::error);
  const auto result = task.result();
  if (!result) return;
  const bool is_current = std::ranges::any_of(
      result->builds, [&](const auto& build) { return build.lock() == tab.live.build(); });
  if (!is_current) wrapped("This is of another text. Run the sweep again.", colour::warning);
  draw_sweep(*result);
}

}  // namespace argand::ui
