#include <cmath>
#include <numbers>

#include "base/format.hpp"
#include "numbers/number_text.hpp"
#include "panels/details.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

void draw_contour_result(const ContourResult& result) {
  if (!ImGui::BeginTable("contour", 2, ImGuiTableFlags_SizingFixedFit)) return;
  const auto estimate = [&](std::complex<double> divisor) {
    if (!result.integral) return std::string("none");
    const double error = result.error / std::abs(divisor);
    return formatted("{}   ± {:.1e}",
                     format_estimate(to_point(to_std(*result.integral) / divisor), error), error);
  };
  value_row("∫ f(z) dz", estimate(1),
            formatted("Along the arrows, from {} values in {}. The error is an estimate for "
                      "the rule and for rounding. A wrong f gives a wrong integral.",
                      result.evaluations, type_name(result.precision)));
  if (result.contour.is_closed) {
    const bool is_backwards = result.contour.is_clockwise() && !result.contour.crosses_itself();
    value_row(is_backwards ? "÷ −2πi" : "÷ 2πi",
              estimate({0, (is_backwards ? -2 : 2) * std::numbers::pi}),
              "The sum of the residues inside, if f has no cut there.");
    value_row("Zeros − poles", result.count ? std::to_string(*result.count) : "none",
              "Inside, with multiplicity: how often the phase of f turns along the contour. "
              "It holds if f has nothing worse than poles inside.");
  }
  ImGui::EndTable();
  landmark(result.count ? formatted("contour count {}", *result.count) : "contour result");
  for (const std::string& caveat : caveats_of(result)) wrapped(caveat, colour::warning);
}

using ContourMode = ContourTool::Mode;

void draw_shape_controls(ContourTool& tool, Look& look) {
  Contour& contour = tool.contour();
  const auto start_on_plane = [&](ContourMode mode) {
    tool.start(mode);
    look.mode = ViewMode::plane;
  };
  if (button("Circle", "Draw a circle: drag from its centre in a plot."))
    start_on_plane(ContourMode::circle);
  ImGui::SameLine();
  if (button("Path", "Draw a path: click its corners in a plot, or drag a loop."))
    start_on_plane(ContourMode::path);
  if (tool.mode() == ContourMode::resting && contour.pieces() == 0) return;
  ImGui::SameLine();
  if (button("Clear", "Remove the contour.")) tool.start(ContourMode::resting);
  if (contour.is_circle()) {
    ImGui::SameLine(0, em(1));
    label("centre", em(8));
    Point centre = contour.centre;
    if (complex_input("##centre", centre, format_complex(centre, Precision::float64)) &&
        is_finite(centre))
      contour.centre = centre;
    landmark("contour centre");
    ImGui::SameLine();
    label("radius", em(5));
    double radius = contour.radius;
    if (ImGui::InputDouble("##radius", &radius, 0, 0, "%.12g") && radius > 0 &&
        std::isfinite(radius))
      contour.radius = radius;
    landmark("contour radius");
  } else if (contour.vertices.size() > 2 && tool.mode() == ContourMode::resting) {
    ImGui::SameLine(0, em(1));
    ImGui::Checkbox("Closed", &contour.is_closed);
    landmark("Closed", "Join the last point to the first. Only a closed path has an inside.");
  }
}

}  // namespace

void draw_contour_panel(ContourTool& tool, const Tab& tab, Choices& choices) {
  if (tab.live.has_kernels()) {
    wrapped("A contour needs a sketch that defines f(z).", colour::dim);
    return;
  }
  draw_shape_controls(tool, choices.look);
  if (choices.grid.view.axes != Axes::linear) {
    wrapped("Contours are drawn on the plane. Leave the whole range to see them.", colour::dim);
  } else if (choices.look.mode != ViewMode::plane) {
    wrapped("Contours are drawn on the plane. Choose Plane to see them.", colour::dim);
  }
  if (tool.mode() == ContourMode::path) {
    wrapped(
        "Click each corner. Click the first again to close the path, or the last to leave it open.",
        colour::dim);
  } else if (!tool.has_asked()) {
    wrapped(tool.mode() == ContourMode::circle
                ? "Drag in a plot, from the centre outwards."
                : "Draw a contour to get its integral, and the zeros minus the poles inside.",
            colour::dim);
  } else if (const auto problem = tool.problem()) {
    wrapped(problem->message, colour::error);
  } else if (const auto found = tool.result()) {
    draw_contour_result(*found);
    if (tool.is_outdated()) wrapped("This is of the last text that compiled.", colour::dim);
  } else {
    text("Integrating…", colour::dim);
  }
}

}  // namespace argand::ui
