#include "cli/run_panes.hpp"

#include <iostream>

#include "cli/options.hpp"
#include "compare/code_diff.hpp"
#include "picture/colouring.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace argand::cli {
namespace {

using Pane = PaneOptions::Pane;

constexpr int highest_sketch_number = 999;

template <class T>
const T& require(const std::optional<T>& part, const SketchRun& run, std::string_view what) {
  if (part) return *part;
  throw Error(formatted("{} has no {} to save ({})", run.build->sketch().file, what,
                        join(run.notes, "; ")));
}

Image draw(Pane pane, const SketchRun& run) {
  switch (pane) {
    case Pane::host: return colour_values(require(run.host, run, "CPU reference").field);
    case Pane::truth: return colour_values(require(run.truth, run, "truth").field);
    case Pane::error: return colour_errors(require(run.error, run, "error map"));
    case Pane::host_error:
      return colour_errors(require(run.host_error, run, "error map of the CPU reference"));
    case Pane::value: break;
  }
  return colour_values(run.value.field);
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
}

void save_panes(const PaneOptions& options, const std::vector<SketchRun>& runs, Measure measure) {
  const SketchRun& run = runs.at(options.sketch - 1);
  const SketchRun* other = options.versus != 0 ? &runs.at(options.versus - 1) : nullptr;
  if (!options.png.empty()) {
    write_png(options.png, other != nullptr
                               ? colour_errors(compare(run.value, other->value, measure))
                               : draw(options.pane, run));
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
