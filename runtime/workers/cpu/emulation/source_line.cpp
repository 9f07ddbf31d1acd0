#include "workers/cpu/emulation/source_line.hpp"

#include <charconv>

#include "compile/unit.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace argand::emulator {
namespace {

constexpr double tool_seconds = 20;

/// Empty if the tool is missing.
std::string output_of(const Command& command) {
  try {
    return std::string(trim(run_process(command, Deadline(tool_seconds)).output));
  } catch (const Error&) {
    return {};
  }
}

/// Where addr2line may be. Conda puts it beside the compiler, under the target's name.
std::vector<std::string> tool_candidates() {
  const std::string& compiler = installation().host_compiler;
  const std::string prefixed = output_of({compiler, "-dumpmachine"}) + "-addr2line";
  return {std::filesystem::path(compiler).replace_filename(prefixed),
          output_of({compiler, "-print-prog-name=addr2line"}), "addr2line"};
}

}  // namespace

std::optional<int> source_line(const std::string& shared_object, std::size_t offset) {
  const ScratchFolder scratch;
  const std::string file = scratch.write("sketch.so", shared_object);
  const std::string prefix = formatted("{}:", sketch_file_name);
  for (const std::string& tool : tool_candidates()) {
    // One place a line, from the innermost inlined function outwards.
    const std::string places =
        output_of({tool, "--inlines", "-e", file, formatted("{:#x}", offset - 1)});
    for (std::size_t at = 0; (at = places.find(prefix, at)) != std::string::npos;) {
      at += prefix.size();
      int line = 0;
      std::from_chars(places.data() + at, places.data() + places.size(), line);
      if (line > 0) return line;
    }
  }
  return std::nullopt;
}

}  // namespace argand::emulator
