#include "state/tab.hpp"

#include <algorithm>
#include <utility>

#include "support/files.hpp"
#include "support/format.hpp"

namespace argand {
namespace {

/// Each launch's kernel and block, as written.
std::string stated_blocks(const Sketch& sketch) {
  std::string words;
  if (!sketch.kernels) return words;
  for (const LaunchSpec* launch : sketch.kernels->launches()) {
    words += launch->kernel;
    for (const Count& side : launch->block)
      words += formatted(" {} {};", side.value, side.parameter);
  }
  return words;
}

}  // namespace

Tab::Tab(int id, std::string name, std::string text, Runtime& runtime, const Wake& wake)
    : live(runtime, wake), id_(id), name_(std::move(name)) {
  editor.set_text(std::move(text));
  saved_text_ = editor.text();
}

void Tab::set_path(const std::filesystem::path& path) {
  path_ = path;
  name_ = path.filename().string();
}

void Tab::save_as(const std::filesystem::path& path) {
  write_file_atomically(path, editor.text());
  set_path(path);
  saved_text_ = editor.text();
}

bool Tab::update(Precision precision) {
  live.edit({path_.empty() ? name_ : path_.string(), editor.text(), precision, chosen_switches});
  mark_diagnostics();
  return std::exchange(known_compilations_, live.compilations()) != live.compilations() &&
         adopt_front_matter();
}

bool Tab::adopt_front_matter() {
  // Parsed again, because the build's own copy has the chosen switches in it.
  Sketch sketch = parse_sketch(name_, live.sketch().text);
  std::erase_if(arguments, [&](const auto& argument) {
    const auto before = std::ranges::find(known_.parameters, argument.first, &Parameter::name);
    const auto now = std::ranges::find(sketch.parameters, argument.first, &Parameter::name);
    return before == known_.parameters.end() || now == sketch.parameters.end() ||
           before->value != now->value || before->type != now->type;
  });
  if (sketch.switches != known_.switches) chosen_switches.reset();
  if (stated_blocks(sketch) != stated_blocks(known_)) blocks.clear();
  const bool has_new_view = sketch.view && sketch.view != known_.view;
  known_ = std::move(sketch);
  return has_new_view;
}

void Tab::mark_diagnostics() {
  Diagnostics diagnostics = live.diagnostics();
  if (diagnostics == marked_) return;
  std::vector<editor::Mark> marks;
  for (const Diagnostic& each : diagnostics) {
    if (std::filesystem::path(each.file).filename() != name_) continue;
    marks.push_back(
        {each.position.line, each.position.column, each.severity == Severity::error, each.message});
  }
  editor.set_marks(std::move(marks));
  marked_ = std::move(diagnostics);
}

}  // namespace argand
