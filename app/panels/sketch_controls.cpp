#include <imgui_internal.h>

#include "numbers/number_text.hpp"
#include "panels/animation_controls.hpp"
#include "panels/messages.hpp"
#include "panels/panels.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

/// Returns whether the value changed.
bool draw_parameter(const Parameter& parameter, Point& value) {
  constexpr std::string_view typing_help = "Ctrl+click to type a value.";
  const std::string id = "##" + parameter.name;
  bool changed = false;
  if (parameter.type == ScalarKind::complex) {
    changed = complex_input(id.c_str(), value, format_complex(value, Precision::float64));
  } else if (parameter.type == ScalarKind::real) {
    changed = ImGui::SliderScalar(id.c_str(), ImGuiDataType_Double, &value.re, &parameter.min,
                                  &parameter.max, "%.4g");
  } else {
    // Dear ImGui's sliders span half the range of their type.
    const auto whole = [](double x) {
      return static_cast<ImS64>(std::clamp<double>(x, INT_MIN, INT_MAX));
    };
    ImS64 number = whole(value.re);
    const ImS64 min = whole(parameter.min);
    const ImS64 max = whole(parameter.max);
    changed = ImGui::SliderScalar(id.c_str(), ImGuiDataType_S64, &number, &min, &max);
    value.re = static_cast<double>(whole(static_cast<double>(number)));
  }
  landmark("parameter " + parameter.name);
  tooltip(parameter.type == ScalarKind::complex ? "Type a value, or drag its point in a plot."
                                                : typing_help);
  return changed;
}

void draw_parameters(Workspace& workspace, Tab& tab) {
  const std::vector<Parameter>& parameters = tab.parameters();
  if (parameters.empty() || !ImGui::BeginTable("parameters", 2)) return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
  std::vector<Point> values = parameter_values(parameters, tab.arguments);
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    text(parameters[i].name);
    ImGui::TableNextColumn();
    draw_play_button(tab, parameters[i], values[i]);
    ImGui::SameLine(0, em(0.25F));
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (draw_parameter(parameters[i], values[i])) workspace.set_argument(parameters[i], values[i]);
    if (ImGui::IsItemActivated()) tab.live.animation.pause(parameters[i].name);
  }
  if (tab.live.animation.is_playing()) {
    ImGui::TableNextColumn();
    ImGui::TableNextColumn();
    ImGui::SetNextItemWidth(-FLT_MIN);
    draw_animation_speed(tab);
  }
  ImGui::EndTable();
}

void draw_switches(Tab& tab) {
  const SharedBuild& build = tab.live.build();
  Switches switches = tab.switches();
  // Out of a newcomer's way, unless they bear on the picture or on a lesson.
  if (switches == Switches{} && !tab.chosen_switches && !tab.is_answer) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour::dim);
    const bool is_open =
        ImGui::TreeNodeEx("Compiler switches", ImGuiTreeNodeFlags_NoTreePushOnOpen);
    ImGui::PopStyleColor();
    landmark("Compiler switches");
    tooltip("FMA, fast math and flush to zero: the settings that change floating-point results.");
    if (!is_open) return;
  }
  const auto toggle = [&](const char* name, bool& value, std::string_view help) {
    if (ImGui::Checkbox(name, &value)) tab.chosen_switches = switches;
    landmark(name);
    tooltip(help);
  };
  toggle(
      "FMA", switches.fma,
      "Let the compiler fuse a product and a sum into one operation with one rounding. Argand's "
      "own functions and operators fix their FMAs and ignore this. A CPU compiler may fuse other "
      "pairs than the GPU's.");
  ImGui::SameLine(0, em(1));
  toggle(
      "Fast math", switches.fast_math,
      "--use_fast_math: approximate float division, square root and functions, and flush to zero.");
  ImGui::SameLine(0, em(1));
  toggle("Flush to zero", switches.flush_to_zero,
         "Treat subnormal floats as zero. Doubles are never flushed.");
  if (build && switches.fast_math)
    wrapped(cpu_caveat(switches),
            build->device().backend == Backend::cpu ? colour::warning : colour::dim);
}

}  // namespace

void draw_sketch_controls(Workspace& workspace) {
  Tab& tab = workspace.current();
  draw_messages(tab, tab.diagnostics(), tab.live.problem().get());
  draw_draft_tasks(tab);
  draw_parameters(workspace, tab);
  draw_switches(tab);
}

}  // namespace argand::ui
