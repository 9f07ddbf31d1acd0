#include "panels/plots_panel.hpp"

#include <imgui_internal.h>

#include <cmath>

#include "base/format.hpp"
#include "numbers/resolution.hpp"
#include "widgets/plot_axes.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

constexpr ImU32 stale_tint = IM_COL32(120, 120, 120, 255);

float title_height() { return std::floor(em(1.5F)); }

struct Layout {
  int columns = 1;
  ImVec2 cell;
};

/// The arrangement that shows the most of a square view in each plot.
Layout arrange(int count, ImVec2 room) {
  const ImVec2 gap = ImGui::GetStyle().ItemSpacing;
  Layout best;
  float best_side = -1;
  for (int columns = 1; columns <= count; ++columns) {
    const int rows = (count + columns - 1) / columns;
    const ImVec2 counts(static_cast<float>(columns), static_cast<float>(rows));
    const ImVec2 cell = ImFloor((room + gap) / counts - gap);
    // An empty cell is dead space, which a slightly larger picture doesn't make up for.
    const float side = std::min(cell.x, cell.y - title_height()) * static_cast<float>(count) /
                       (counts.x * counts.y);
    if (side > best_side) best = {columns, cell};
    best_side = std::max(best_side, side);
  }
  return best;
}

void draw_message(const PlotFrame& frame, const std::string& message) {
  const float width = frame.size.x - em(5);
  const ImVec2 size = ImGui::CalcTextSize(message.c_str(), nullptr, false, width);
  const ImVec2 corner = ImFloor(frame.corner + (frame.size - size) / 2);
  const ImVec2 padding{em(0.6F), em(0.4F)};
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner - padding, corner + size + padding, colour::panel, em(0.3F));
  canvas.AddText(nullptr, 0, corner, colour::text, message.c_str(), nullptr, width);
}

/// A banner over the current sketch's plot, once its pixels are finer than its precision.
void draw_zoom_notice(const Tab& tab, Choices& choices, const PlotFrame& frame) {
  if (!tab.live.build() || !has_run_out(frame.grid, frame.precision)) return;
  const bool double_would_do = !has_run_out(frame.grid, Precision::float64);
  const bool is_switched = choices.precision == Precision::float64;
  // The build in double is on its way.
  if (double_would_do && is_switched && !tab.live.is_current()) return;

  const ImVec2 cursor = ImGui::GetCursorScreenPos();
  const float width = std::max(std::min(frame.size.x - em(1), em(23)), em(1));
  ImGui::SetCursorScreenPos(frame.corner + ImVec2((frame.size.x - width) / 2, em(0.5F)));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::panel);
  ImGui::BeginChild("zoom notice", {width, 0},
                    ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_Borders,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  wrapped(formatted("This view has run out of {}: neighbouring pixels get the same z.",
                    double_would_do ? "float" : "double"),
          colour::warning);
  landmark(double_would_do ? "out of float" : "out of double");
  if (!double_would_do) {
    if (button("Zoom back out", "To the deepest view that double can draw.")) {
      choices.grid.view.span *= 2 * pixels_per_number(frame.grid, Precision::float64);
    }
  } else if (is_switched) {
    wrapped("The type that f takes is fixed as float. Write it with `complex`, or a double type.");
  } else if (primary_button("Use double", "It zooms 500 million times deeper.")) {
    choices.precision = Precision::float64;
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  ImGui::SetCursorScreenPos(cursor);
  ImGui::Dummy({0, 0});
}

}  // namespace

PlotsPanel::Plot PlotsPanel::result_plot(const Workspace& workspace, const Tab& tab) {
  const LiveSketch& live = tab.live;
  const SharedPicture picture = live.pictures(Role::value).result();
  Plot plot{.id = formatted("result {}", tab.id()),
            .tab = &tab,
            .title = workspace.tabs.compared().size() > 1 ? tab.name() : "Result"};
  if (images_[plot.id].show(painter_, picture, workspace.choices.look.colouring) &&
      &tab == &workspace.tabs.current())
    ++results_drawn_;
  if (const auto build = live.map()) {
    plot.subtitle = formatted("{}, {}", build->device().backend == Backend::gpu ? "GPU" : "CPU",
                              type_name(build->precision()));
    plot.help = formatted("{} on {}", style_name(*build->style()), build->device().name);
  }
  plot.is_stale = live.is_stale(Role::value);
  if (!picture)
    plot.message =
        live.problem() ? "No picture yet: see the message under the editor." : "Compiling…";
  if (!picture && tab.is_held()) plot.message = "Not run yet: see the message above the editor.";
  const ViewMode mode = workspace.choices.look.mode;
  plot.is_scene = mode != ViewMode::plane && &tab == &workspace.tabs.current();
  if (plot.is_scene && mode == ViewMode::sphere && picture) {
    if (const auto problem = workspace.sphere.problem()) {
      plot.message = problem->message;
    } else if (!workspace.sphere.charts()) {
      plot.message = "Computing…";
    }
  }
  return plot;
}

PlotsPanel::Plot PlotsPanel::target_plot(const Workspace& workspace, const Tab& tab) {
  Plot plot{.id = "target",
            .tab = &tab,
            .title = "Target",
            .subtitle = "what yours should look like",
            .help = "The lesson's solution, in the same view. Only Check sees small errors."};
  images_[plot.id].show(painter_, workspace.target.picture(), workspace.choices.look.colouring);
  if (const auto problem = workspace.target.problem()) plot.message = problem->message;
  return plot;
}

PlotsPanel::Plot PlotsPanel::reference_plot(const Workspace& workspace) {
  const Tab& tab = workspace.tabs.current();
  const Role opinion = workspace.choices.reference_plot;
  const PictureTask& task = tab.live.pictures(opinion);
  const SharedPicture picture = task.result();
  Plot plot{.id = "reference", .tab = &tab, .is_stale = tab.live.is_stale(opinion)};
  images_[plot.id].show(painter_, picture, workspace.choices.look.colouring);
  if (opinion == Role::truth) {
    plot.title = "Truth";
    if (picture) plot.subtitle = picture->wide_type;
    plot.help = "The same text in higher precision, on the CPU.";
    if (tab.live.build() && workspace.studies.truth_tab(tab) == nullptr)
      plot.message = no_truth_advice;
  } else if (const auto& original = tab.original.document) {
    plot.title = "Original";
    plot.subtitle = original->name();
    plot.help = "The CPU reference is your own routine, on the host.";
    if (tab.live.original_problem()) plot.message = "See the message under the original.";
    return plot;
  } else {
    const bool is_own_build = picture && picture->is_own_code;
    plot.title = "CPU reference";
    plot.subtitle = is_own_build ? "its own build" : "standard library";
    plot.help = is_own_build
                    ? "This sketch's own text and types, built for the CPU."
                    : "The same text on the standard library's complex functions, not Argand's.";
  }
  // Beside a task, it would pass for the right answer.
  if (tab.is_answer) plot.subtitle = "your code, not the target";
  if (const auto problem = task.problem()) plot.message = problem->message;
  return plot;
}

PlotsPanel::Plot PlotsPanel::error_plot(const Workspace& workspace) {
  const Tab& tab = workspace.tabs.current();
  Plot plot{
      .id = "error", .tab = &tab, .title = "Error", .is_stale = tab.live.is_stale(Role::value)};
  images_[plot.id].show(painter_, workspace.studies.chosen_errors().result());
  plot.subtitle = formatted("{} against {}", subject_name(workspace.choices.error.of),
                            workspace.studies.against_name(workspace.choices.error));
  plot.help = formatted("The {}, in units of the last place (ULP). Choose others under Errors.",
                        plot.subtitle);
  if (workspace.studies.compares_with_itself()) plot.message = no_truth_advice;
  if (workspace.studies.waits_for_original()) {
    plot.is_stale = workspace.studies.chosen_errors().result() != nullptr;
    plot.message = "Waiting for the original.";
  }
  return plot;
}

void PlotsPanel::draw_flat(const Workspace& workspace, const Plot& plot, const PlotFrame& frame,
                           ImU32 tint) {
  images_[plot.id].draw(frame, tint);
  draw_axes(frame);
  mouse_.draw_markers(workspace, *plot.tab, frame);
  if (const auto& wrong = plot.tab->wrong_value;
      wrong && wrong->input && plot.id.starts_with("result"))
    mark_wrong_value(frame.screen_of_input(*wrong->input), wrong->label);
}

void PlotsPanel::draw_plot(Workspace& workspace, const Plot& plot, ImVec2 corner, ImVec2 size,
                           ContourTool* contour) {
  const bool is_chosen = workspace.tabs.compared().size() > 1 && plot.id.starts_with("result") &&
                         plot.tab == &workspace.tabs.current();
  ImGui::SetCursorScreenPos(corner + ImVec2(0, em(0.2F)));
  ImGui::BeginGroup();
  text(fitted(plot.title, size.x), is_chosen ? colour::accent : colour::text);
  if (const float room = size.x - ImGui::GetItemRectSize().x - em(0.6F);
      room > 0.7F * ImGui::CalcTextSize(plot.subtitle.c_str()).x) {
    ImGui::SameLine();
    text(fitted(plot.subtitle, room), colour::dim);
  }
  ImGui::EndGroup();
  tooltip(plot.help);

  const SharedBuild& build = plot.tab->live.build();
  PlotFrame frame{corner + ImVec2(0, title_height()), size - ImVec2(0, title_height()),
                  workspace.choices.grid, build ? build->precision() : workspace.choices.precision};
  ImGui::SetCursorScreenPos(frame.corner);
  ImGui::InvisibleButton(plot.id.c_str(), frame.size);
  landmark(plot.id);
  if (plot.is_scene) {
    scene_.handle(workspace, frame);
  } else {
    mouse_.handle(workspace, *plot.tab, frame, contour == nullptr || !contour->handle(frame));
  }
  frame.grid = workspace.choices.grid;

  const ImVec2 end = frame.corner + frame.size;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.PushClipRect(frame.corner, end, true);
  canvas.AddRectFilled(frame.corner, end, colour::panel);
  // Only a failure dims the picture: it would flicker on every key otherwise.
  const bool has_failed =
      plot.is_stale &&
      (plot.tab->live.problem() || (!plot.message.empty() && plot.tab->live.original_problem()));
  const ImU32 tint = has_failed ? stale_tint : IM_COL32_WHITE;
  if (plot.is_scene) {
    scene_.draw(workspace, painter_, frame, tint);
  } else {
    draw_flat(workspace, plot, frame, tint);
    if (contour != nullptr) contour->draw_overlay(frame);
  }
  if (plot.is_stale) {
    badge({end.x - em(0.4F), frame.corner.y + em(0.4F)}, {1, 0},
          has_failed ? "stale: last good picture" : "stale: updating…",
          has_failed ? colour::warning : colour::text);
  }
  if (!plot.message.empty()) draw_message(frame, plot.message);
  canvas.PopClipRect();
  const bool shows_the_view = workspace.choices.look.mode != ViewMode::sphere;
  if (shows_the_view && plot.tab == &workspace.tabs.current() && plot.id.starts_with("result"))
    draw_zoom_notice(*plot.tab, workspace.choices, frame);
}

void PlotsPanel::draw(Workspace& workspace, ImVec2 size, ContourTool* contour) {
  std::vector<Plot> plots;
  for (const Tab* tab : workspace.tabs.compared()) {
    if (!tab->live.has_kernels()) plots.push_back(result_plot(workspace, *tab));
    if (tab->target) plots.push_back(target_plot(workspace, *tab));
  }
  if (plots.empty() || workspace.choices.show_reference) plots.push_back(reference_plot(workspace));
  if (workspace.choices.show_error_map) plots.push_back(error_plot(workspace));
  std::erase_if(images_, [&](const auto& entry) {
    return std::ranges::find(plots, entry.first, &Plot::id) == plots.end();
  });

  auto [columns, cell] = arrange(static_cast<int>(plots.size()), size);
  cell = ImMax(cell, ImVec2(8, 8 + title_height()));
  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  workspace.choices.grid.width = static_cast<int>(cell.x * density);
  workspace.choices.grid.height = static_cast<int>((cell.y - title_height()) * density);

  mouse_.begin_frame();
  const ImVec2 corner = ImFloor(ImGui::GetCursorScreenPos());
  for (int i = 0; i < std::ssize(plots); ++i) {
    const auto [row, column] = std::div(i, columns);
    const ImVec2 place(static_cast<float>(column), static_cast<float>(row));
    draw_plot(workspace, plots[i], ImFloor(corner + place * (cell + ImGui::GetStyle().ItemSpacing)),
              cell, contour);
  }
  ImGui::SetCursorScreenPos(corner);
  ImGui::Dummy(size);
}

}  // namespace argand::ui
