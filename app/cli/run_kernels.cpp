#include "cli/run_kernels.hpp"

#include <algorithm>
#include <iostream>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/units.hpp"
#include "cli/with_runtime.hpp"
#include "compile/original/original_warnings.hpp"
#include "numbers/files/array_file.hpp"
#include "render/colouring.hpp"
#include "render/files/save_picture.hpp"
#include "render/report/kernel_report.hpp"

namespace argand::cli {
namespace {

using Pane = PaneOptions::Pane;

bool has_buffer(const Sketch& sketch, const std::string& name) {
  return std::ranges::count(sketch.kernels->buffers, name, &BufferSpec::name) != 0;
}

void require_buffer(std::string_view option, const std::string& name,
                    std::span<const Sketch> sketches) {
  std::vector<std::string> known;
  for (const Sketch& sketch : sketches) {
    if (has_buffer(sketch, name)) return;
    for (const BufferSpec& buffer : sketch.kernels->buffers) known.push_back(buffer.name);
  }
  throw Error(formatted("{}: there is no buffer {}; the front matter has {}", option, name,
                        known.empty() ? "none" : join(known, ", ")));
}

/// Checks the options before any work, and makes an output of each buffer that is to be saved.
void apply_options(std::vector<Sketch>& sketches, const KernelOptions& options,
                   const PaneOptions& panes) {
  if (!panes.ptx.empty() || !panes.sass.empty() || panes.versus != 0 || panes.pane == Pane::truth ||
      panes.pane == Pane::host_error) {
    throw UsageError("--ptx, --sass, --versus and the truth's panes are for map sketches");
  }
  if (panes.margins.any()) throw UsageError("--axes and --legend are for map sketches");
  if (!panes.npy.empty())
    throw UsageError("--npy is for map sketches; save a buffer with --output NAME=FILE.npy");
  for (const auto& [name, file] : options.inputs) require_buffer("--input", name, sketches);
  Sketch& saved = sketches.at(panes.sketch - 1);
  for (const auto& [name, file] : options.outputs) require_buffer("--output", name, {&saved, 1});
  if (!options.shown.empty()) require_buffer("--show", options.shown, {&saved, 1});
  KernelSpec spec = *saved.kernels;
  for (BufferSpec& buffer : spec.buffers) {
    buffer.is_output |= options.outputs.contains(buffer.name) || buffer.name == options.shown;
  }
  saved.kernels = std::make_shared<const KernelSpec>(std::move(spec));
}

JobSettings settings_for(const Sketch& sketch, const KernelOptions& options,
                         const KernelRunRequest& request) {
  JobSettings settings{.arguments = request.arguments,
                       .inputs = {options.inputs.begin(), options.inputs.end()},
                       .view = request.view};
  const std::vector<const LaunchSpec*> launches = sketch.kernels->launches();
  for (std::size_t i = 0; options.block && i < launches.size(); ++i) {
    if (launches[i]->block.size() == 1) {
      settings.blocks[i] = {static_cast<unsigned>(*options.block), 1, 1};
    }
  }
  return settings;
}

Image draw(const KernelRun& run, const std::string& name, Pane pane, Colouring colouring) {
  const auto output = std::ranges::find_if(run.outputs, [&](const OutputReport& each) {
    return name.empty() ? each.array.shape.size() > 1 : each.name == name;
  });
  const std::string& file = run.build->sketch().file;
  if (output == run.outputs.end()) {
    throw Error(formatted("{} has no 2-D output to save as a picture; name one with --show", file));
  }
  if (pane == Pane::value) return colour_buffer(output->value, colouring);
  if (!output->reference || !output->error) {
    throw Error(formatted("{} has no reference for {} to save", file, output->name));
  }
  return pane == Pane::host ? colour_buffer(*output->reference, colouring)
                            : colour_errors(output->error->map);
}

/// Says on standard error how a sketch misses the limit, if it does.
bool meets_limit(const KernelRun& run, double max_ulp) {
  bool passed = true;
  const auto fail = [&](const std::string& why) {
    std::cerr << formatted("{}: error: {}\n", run.build->sketch().file, why);
    passed = false;
  };
  if (std::ranges::none_of(run.outputs, [](const auto& each) { return each.error.has_value(); })) {
    fail("--max-ulp can't be checked, since no output has a reference");
  }
  for (const OutputReport& output : run.outputs) {
    if (!output.error) continue;
    const ErrorSummary& summary = output.error->map.summary;
    const std::string place = formatted("{}[{}]", output.name, output.error->worst_index);
    if (summary.mismatches != 0) {
      fail(formatted("{} mismatches with the reference; the first is {}", summary.mismatches,
                     place));
    } else if (summary.max_ulp > max_ulp) {
      fail(formatted("{} is {} ULP from the reference, which is over --max-ulp {:g}", place,
                     format_ulps(summary.max_ulp), max_ulp));
    }
  }
  return passed;
}

int run_and_save(Runtime& runtime, const std::vector<Sketch>& sketches, const SharedOptions& shared,
                 const KernelOptions& options, const KernelRunRequest& request) {
  std::vector<KernelRun> runs;
  for (const Sketch& sketch : sketches) {
    const auto build =
        std::make_shared<KernelBuild>(runtime, sketch, shared.precision, options.reference);
    Diagnostics warnings = build->device_code().warnings;
    if (const auto& original = build->sketch().original) {
      std::ranges::copy(original_warnings(*original), std::back_inserter(warnings));
    }
    print_diagnostics(warnings);
    const KernelPlan plan = build->plan(settings_for(build->sketch(), options, request));
    add_reference(runs.emplace_back(run_kernels(build, plan)), plan);
  }
  (shared.json ? print_kernel_json : print_kernel_tables)(runs);

  const KernelRun& saved = runs.at(request.panes.sketch - 1);
  for (const OutputReport& output : saved.outputs) {
    const auto file = options.outputs.find(output.name);
    if (file != options.outputs.end()) write_array(file->second, output.array);
  }
  if (!request.panes.png.empty()) {
    const Sketch& sketch = saved.build->sketch();
    const Recipe recipe =
        recipe_of(sketch, request.view.value_or(sketch.view.value_or(View{})), request.arguments,
                  shared.precision, chosen_colouring(request.panes, sketch));
    save_png(request.panes.png, draw(saved, options.shown, request.panes.pane, recipe.colouring),
             recipe);
  }
  bool passed = true;
  for (const KernelRun& run : runs) {
    if (request.max_ulp && !meets_limit(run, *request.max_ulp)) passed = false;
  }
  return passed ? 0 : 1;
}

}  // namespace

void add_kernel_options(Command& command, KernelOptions& options) {
  const auto into = [](std::map<std::string, std::string>& files) {
    return [&files](const std::string& text) {
      const auto [name, file] = read_assignment(text);
      files[name] = file;
    };
  };
  command.option("--input", "NAME=FILE", "Fill a buffer from .npy, .csv or raw binary",
                 into(options.inputs));
  command.option("--output", "NAME=FILE", "Save a buffer as .npy, .csv or raw binary",
                 into(options.outputs));
  command.option("--show", "NAME", "The buffer that --png saves (default: the first 2-D output)",
                 [&](const std::string& name) { options.shown = name; });
  command.option("--block", "N", "The block size of every launch whose block is 1-D",
                 [&](const std::string& text) {
                   options.block = read_whole_number(text, 1, max_block_threads);
                 });
}

bool are_kernel_sketches(const std::vector<Sketch>& sketches, const KernelOptions& options) {
  const auto is_kernel = [](const Sketch& sketch) { return sketch.kernels != nullptr; };
  if (std::ranges::all_of(sketches, is_kernel)) return true;
  if (std::ranges::any_of(sketches, is_kernel)) {
    throw UsageError("map sketches and kernel sketches can't be compared; run them apart");
  }
  if (!options.inputs.empty() || !options.outputs.empty() || !options.shown.empty() ||
      options.block) {
    throw UsageError("--input, --output, --show and --block are for kernel sketches");
  }
  return false;
}

int run_kernel_sketches(std::vector<Sketch> sketches, const SharedOptions& shared,
                        const KernelOptions& options, const KernelRunRequest& request) {
  apply_options(sketches, options, request.panes);
  return with_runtime(shared.runtime, [&](Runtime& runtime) {
    return run_and_save(runtime, sketches, shared, options, request);
  });
}

}  // namespace argand::cli
