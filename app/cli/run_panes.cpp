#include "cli/run_panes.hpp"

#include <unistd.h>

#include <cmath>
#include <iostream>

#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "check/code_diff.hpp"
#include "cli/options.hpp"
#include "render/colouring.hpp"
#include "render/files/save_picture.hpp"

namespace argand::cli {
namespace {

using Pane = PaneOptions::Pane;

constexpr int highest_sketch_number = 999;
/// Three opinions and two error maps of more points than this take over a gigabyte.
constexpr double most_points_held = 4096 * 4096;
constexpr double points_checked_instead = 1024 * 1024;

template <class T>
const T& require(const std::optional<T>& part, const SketchRun& run, std::string_view what) {
  if (part) return *part;
  throw Error(formatted("{} has no {} to save ({})", run.build->sketch().file, what,
                        join(run.notes, "; ")));
}

bool shows_errors(const PaneOptions& options) {
  return options.versus != 0 || options.pane == Pane::error || options.pane == Pane::host_error;
}

/// Whether the PNG needs the run's own pictures. The result alone can be computed again.
bool needs_whole_run(const PaneOptions& options) {
  return !options.png.empty() && (options.versus != 0 || options.pane != Pane::value);
}

Figure figure_for(const PaneOptions& options, const Grid& asked, const MapBuild& build) {
  return {asked, build.precision(), options.margins,
          shows_errors(options) ? std::vector{error_legend_scale()}
                                : legend_scales(chosen_colouring(options, build.sketch()))};
}

Image draw(Pane pane, const SketchRun& run, Colouring colouring) {
  switch (pane) {
    case Pane::host: return colour_values(require(run.host, run, "CPU reference").field, colouring);
    case Pane::truth: return colour_values(require(run.truth, run, "truth").field, colouring);
    case Pane::error: return colour_errors(require(run.error, run, "error map"));
    case Pane::host_error:
      return colour_errors(require(run.host_error, run, "error map of the CPU reference"));
    case Pane::value: break;
  }
  return colour_values(run.value.field, colouring);
}

/// Shows progress on a terminal.
SaveControl control_for(const std::string& file, const RunRequest& request) {
  SaveControl control{request.timeout_seconds};
  if (::isatty(STDERR_FILENO) == 0) return control;
  control.on_progress = [file](double share) {
    std::cerr << (share < 1 ? formatted("\r{}: {:.0f}%", file, 100 * share) : "\r\033[K");
  };
  return control;
}

void save_pane_png(const PaneOptions& options, const SketchRun& run, const SketchRun* other,
                   const RunRequest& request, Precision precision) {
  const Sketch& sketch = run.build->sketch();
  const Recipe recipe = recipe_of(sketch, request.grid.view, request.arguments, precision,
                                  chosen_colouring(options, sketch));
  const Figure figure = figure_for(options, request.grid, *run.build);
  if (figure.plot() != run.value.grid) {
    save_png(options.png, figure, run.build->value(), recipe, control_for(options.png, request));
    return;
  }
  save_png(options.png, figure,
           other != nullptr ? colour_errors(compare(run.value, other->value, request.measure))
                            : draw(options.pane, run, recipe.colouring),
           recipe);
}

std::string listing_line(char sign, const CodeLine& line) {
  return formatted("{} {:>4} | {}{}\n", sign,
                   line.source_line != 0 ? std::to_string(line.source_line) : "",
                   line.is_label() ? "" : "  ", line.text);
}

/// Each line after the sketch's line that it came from. In a diff, "-" is only in `own` and "+"
/// only in `other`.
std::string listing_text(const Listing& own, const Listing* other) {
  std::string text;
  for (const auto [left, right] : diff(own, other != nullptr ? *other : own)) {
    text += left < 0 ? listing_line('+', (*other)[right])
                     : listing_line(right < 0 ? '-' : ' ', own[left]);
  }
  return text;
}

}  // namespace

void add_pane_options(Command& command, PaneOptions& options) {
  command.option("--png", "FILE", "Save a pane as a picture",
                 [&](const std::string& file) { options.png = file; });
  command.option("--pane", "NAME", "Which: value (the default), host, truth, error or host-error",
                 [&](const std::string& text) {
                   options.pane = static_cast<Pane>(
                       read_choice(text, {"value", "host", "truth", "error", "host-error"}));
                 });
  command.option("--colouring", "NAME",
                 formatted("The picture's colouring: {}", join(colouring_names(), ", ")),
                 [&](const std::string& text) {
                   options.colouring =
                       colourings.at(read_choice(text, colouring_names())).colouring;
                 });
  command.flag("--axes", "Give the picture numbered axes and a legend",
               [&] { options.margins = {true, true}; });
  command.flag("--legend", "Give the picture a legend alone",
               [&] { options.margins.legend = true; });
  command.option("--npy", "FILE", "Save the result's values for NumPy",
                 [&](const std::string& file) { options.npy = file; });
  command.option("--ptx", "FILE", "Save the PTX, with its source lines",
                 [&](const std::string& file) { options.ptx = file; });
  command.option("--sass", "FILE", "Save the SASS, with its source lines",
                 [&](const std::string& file) { options.sass = file; });
  command.option("--sketch", "N", "Whose pane or code to save, counted from 1",
                 [&](const std::string& text) {
                   options.sketch = read_whole_number(text, 1, highest_sketch_number);
                 });
  command.option("--versus", "N",
                 "Save the error against this sketch's result, or the diff with its code",
                 [&](const std::string& text) {
                   options.versus = read_whole_number(text, 1, highest_sketch_number);
                 });
}

void check_pane_options(const PaneOptions& options, std::size_t sketch_count) {
  const int wanted = std::max(options.sketch, options.versus);
  if (std::cmp_greater(wanted, sketch_count)) {
    throw UsageError(formatted("there is no sketch {} among the {} given", wanted, sketch_count));
  }
  if (options.png.empty() && options.pane != Pane::value)
    throw UsageError("--pane needs --png FILE");
  if (options.png.empty() && (options.colouring || options.margins.any()))
    throw UsageError("--colouring, --axes and --legend need --png FILE");
}

Colouring chosen_colouring(const PaneOptions& options, const Sketch& sketch) {
  return options.colouring ? *options.colouring : colouring_of(sketch);
}

Grid grid_to_run(const PaneOptions& options, const Grid& asked, const MapBuild& saved,
                 bool checks_all) {
  const Figure figure = figure_for(options, asked, saved);
  if (needs_whole_run(options)) return figure.plot();
  const double points = 1.0 * asked.width * asked.height;
  if (checks_all || points <= most_points_held || (options.png.empty() && options.npy.empty()))
    return asked;
  const auto shrunk = [&](int side) {
    return static_cast<int>(std::lround(side * std::sqrt(points_checked_instead / points)));
  };
  const Grid grid{asked.view, shrunk(asked.width), shrunk(asked.height)};
  std::cerr << formatted(
      "note: {}x{} is saved in strips. The report is of the same view at {}x{}.\n", asked.width,
      asked.height, grid.width, grid.height);
  return grid;
}

void save_panes(const PaneOptions& options, const std::vector<SketchRun>& runs,
                const RunRequest& request, Precision precision) {
  const SketchRun& run = runs.at(options.sketch - 1);
  const SketchRun* other = options.versus != 0 ? &runs.at(options.versus - 1) : nullptr;
  if (!options.png.empty()) save_pane_png(options, run, other, request, precision);
  if (!options.npy.empty()) {
    save_npy(options.npy, request.grid, run.build->value(), request.arguments,
             control_for(options.npy, request));
  }
  for (const auto& [file, language] :
       {std::pair(options.ptx, &MachineCode::ptx), std::pair(options.sass, &MachineCode::sass)}) {
    if (file.empty()) continue;
    const auto listing_of = [&](const SketchRun& each) {
      return &(require(each.machine_code, each, "machine code").*language);
    };
    write_file_atomically(
        file, listing_text(*listing_of(run), other != nullptr ? listing_of(*other) : nullptr));
  }
}

}  // namespace argand::cli
