#include <algorithm>
#include <cmath>
#include <iostream>

#include "base/format.hpp"
#include "check/units.hpp"
#include "cli/commands.hpp"
#include "cli/run_kernels.hpp"
#include "cli/run_panes.hpp"
#include "cli/with_runtime.hpp"
#include "numbers/number_text.hpp"
#include "render/report/run_report.hpp"

namespace argand::cli {
namespace {

struct RunOptions {
  std::vector<std::string> files;
  SketchOptions sketch;
  PaneOptions panes;
  KernelOptions kernels;
  RunRequest request{.grid = {.width = 800, .height = 600}};
  std::optional<Point> centre;
  std::optional<double> span;
  bool whole_range = false;
  std::optional<double> max_ulp;
};

/// The first view that a sketch states, as changed by the options.
View choose_view(const RunOptions& options, const std::vector<Sketch>& sketches) {
  if (options.whole_range) {
    if (options.centre || options.span) throw UsageError("--whole-range has no --centre or --span");
    return whole_range_view;
  }
  const auto stated =
      std::ranges::find_if(sketches, [](const Sketch& sketch) { return sketch.view.has_value(); });
  const View view = stated != sketches.end() ? *stated->view : View{};
  return {options.centre.value_or(view.centre), options.span.value_or(view.span),
          options.centre || options.span ? Axes::linear : view.axes};
}

/// Says on standard error how a sketch misses the limit, if it does.
bool meets_limit(const SketchRun& run, double max_ulp) {
  const auto fail = [&](const std::string& why) {
    std::cerr << formatted("{}: error: {}\n", run.build->sketch().file, why);
    return false;
  };
  if (!run.error) return fail("--max-ulp can't be checked, since there is no reference");
  const Worst worst = worst_of(run);
  const std::string_view reference = run.is_against_truth() ? "the truth" : "the host";
  if (run.build->sketch().original && !run.host) {
    return fail("--max-ulp can't be checked, since the original can't be built here");
  }
  const Precision precision = run.build->precision();
  if (worst.mismatches != 0) {
    return fail(
        formatted("{} mismatches with {}, where only one side is NaN or infinite; one is at z = {}",
                  worst.mismatches, reference, format_complex(*worst.mismatch_input, precision)));
  }
  return worst.ulps <= max_ulp ||
         fail(formatted("{} ULP from {} at z = {}, which is over --max-ulp {:g}",
                        format_ulps(worst.ulps), reference, format_complex(*worst.input, precision),
                        max_ulp));
}

int run_map_sketches(Runtime& runtime, const std::vector<Sketch>& sketches,
                     const SharedOptions& shared, const RunOptions& options,
                     const RunRequest& request) {
  const std::vector<SharedBuild> builds = build_all(runtime, sketches, shared.precision);
  RunRequest checked = request;
  checked.grid = grid_to_run(options.panes, request.grid, *builds.at(options.panes.sketch - 1),
                             options.max_ulp.has_value());
  const std::vector<SketchRun> runs = run_comparison(builds, checked);
  (shared.json ? print_run_json : print_run_table)(runs, checked);
  save_panes(options.panes, runs, request, shared.precision);
  bool passed = true;
  for (const SketchRun& run : runs) {
    if (options.max_ulp && !meets_limit(run, *options.max_ulp)) passed = false;
  }
  return passed ? 0 : 1;
}

int run_sketches(SharedOptions shared, const RunOptions& options) {
  check_pane_options(options.panes, options.files.size());
  std::vector<Sketch> sketches = load_sketches(options.files, options.sketch);
  shared.precision = precision_for(options.files, shared);
  require_compiler(options.sketch.reference);
  RunRequest request = options.request;
  request.grid.view = choose_view(options, sketches);
  request.arguments = options.sketch.arguments;
  request.timeout_seconds = shared.runtime.timeout_seconds;
  if (are_kernel_sketches(sketches, options.kernels)) {
    if (request.hunt || request.measure != Measure::normwise) {
      std::cerr << "note: --hunt and --per-component are for map sketches. A kernel's errors are "
                   "normwise, over its outputs.\n";
    }
    const bool has_view = options.centre || options.span || options.whole_range;
    KernelOptions kernels = options.kernels;
    if (!sketches.front().original) kernels.reference = options.sketch.reference.file;
    return run_kernel_sketches(
        std::move(sketches), shared, kernels,
        {request.arguments, has_view ? std::optional(request.grid.view) : std::nullopt,
         options.panes, options.max_ulp});
  }
  return with_runtime(shared.runtime, [&](Runtime& runtime) {
    return run_map_sketches(runtime, sketches, shared, options, request);
  });
}

void add_view_options(Command& command, RunOptions& options) {
  command.option(
      "--size", "WxH", "The grid of points (default: 800x600)", [&](const std::string& text) {
        std::tie(options.request.grid.width, options.request.grid.height) = read_size(text);
      });
  command.option("--centre", "Z", "The centre of the view", [&](const std::string& text) {
    options.centre = parse_complex(text);
    if (!is_finite(*options.centre)) throw Error("it must be finite");
  });
  command.option("--span", "X", "The length of the view's shorter side",
                 [&](const std::string& text) { options.span = read_number(text, 1e-300, 1e300); });
  command.flag("--whole-range", "Use log axes from zero and the subnormals to infinity",
               [&] { options.whole_range = true; });
}

}  // namespace

void add_run(Command& root, SharedOptions& shared) {
  const auto options = std::make_shared<RunOptions>();
  Command command = root.subcommand("run", "Run sketches, and compare their speed, code and error");
  command.positionals("FILE", "Sketches", options->files, true);
  add_view_options(command, *options);
  command.flag("--hunt", "Also search the hard places for the worst input",
               [=] { options->request.hunt = true; });
  command.flag("--per-component", "Measure each part in its own last place",
               [=] { options->request.measure = Measure::per_component; });
  command.option(
      "--max-ulp", "N", "Fail on a larger error, or on any NaN or infinity mismatch",
      [=](const std::string& text) { options->max_ulp = read_number(text, 0, HUGE_VAL); });
  add_pane_options(command, options->panes);
  add_kernel_options(command, options->kernels);
  add_reference_options(command, options->sketch.reference);
  add_sketch_options(command, options->sketch);
  add_shared_options(command, shared);
  command.on_run([&shared, options] { return run_sketches(shared, *options); });
}

}  // namespace argand::cli
