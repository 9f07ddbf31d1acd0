#include "compile/fault_lines.hpp"

#include <charconv>
#include <optional>
#include <sstream>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/installation.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "execute/fault.hpp"

namespace argand {
namespace {

/// Empty if the tool is missing.
std::string tool_output(const Command& command) {
  try {
    return std::string(trim(run_compiler(command).output));
  } catch (const Error&) {
    return {};
  }
}

/// Where addr2line may be. Conda puts it beside the compiler, under the target's name.
std::vector<std::string> addr2line_candidates() {
  const std::string& compiler = installation().host_compiler;
  const std::string prefixed = tool_output({compiler, "-dumpmachine"}) + "-addr2line";
  return {std::filesystem::path(compiler).replace_filename(prefixed),
          tool_output({compiler, "-print-prog-name=addr2line"}), "addr2line"};
}

/// The line of the sketch whose code holds the call that returns to `offset`, through any inlining.
std::optional<int> source_line(const std::string& shared_object, std::size_t offset) {
  if (offset == 0) return std::nullopt;
  const ScratchFolder scratch;
  const std::string file = scratch.write("sketch.so", shared_object);
  const std::string prefix = formatted("{}:", sketch_file_name);
  for (const std::string& tool : addr2line_candidates()) {
    // One place a line, from the innermost inlined function outwards.
    const std::string places =
        tool_output({tool, "--inlines", "-e", file, formatted("{:#x}", offset - 1)});
    for (std::size_t at = 0; (at = places.find(prefix, at)) != std::string::npos;) {
      at += prefix.size();
      int line = 0;
      std::from_chars(places.data() + at, places.data() + places.size(), line);
      if (line > 0) return line;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string place_fault(std::string_view text, const std::string& shared_object) {
  if (!text.starts_with(fault_heading)) return std::string(text);
  std::istringstream numbers{std::string(text.substr(fault_heading.size()))};
  UnplacedFault fault;
  std::size_t split = 0;
  numbers >> fault.place >> fault.other_place >> fault.launch_line >> split;
  std::string message(text.substr(text.find('\n') + 1));
  if (!numbers || split > message.size()) return std::string(text);
  if (const auto other = source_line(shared_object, fault.other_place)) {
    message.insert(split, formatted(" at line {}", *other));
  }
  const std::optional<int> line = source_line(shared_object, fault.place);
  if (!line) message += "\n  This is the launch's line: addr2line is missing, or found no other.";
  return formatted("{}:{}:1: error: {}", sketch_file_name, line.value_or(fault.launch_line),
                   message);
}

}  // namespace argand
