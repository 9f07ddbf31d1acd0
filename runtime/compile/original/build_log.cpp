#include "compile/original/build_log.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/installation.hpp"
#include "base/text.hpp"
#include "compile/compiler_log.hpp"
#include "compile/original/entry_code.hpp"

namespace argand {
namespace {

struct BuildCure {
  std::string_view symptom;
  std::string_view cure;
};

constexpr std::string_view add_openmp = "It uses OpenMP. Add the flag -fopenmp.";
constexpr std::string_view allow_mismatch =
    "Older compilers let this pass. If it is meant, add the flag -std=legacy.";

/// The first that fits is given. Most are for what the routine's own makefile took care of.
constexpr auto build_cures = std::to_array<BuildCure>({
    {"undefined reference to `omp_", add_openmp},
    {"undefined reference to `GOMP_", add_openmp},
    {"undefined reference to ",
     "Name the source file, object or library that defines it in --reference-flags."},
    {"Cannot open module file",
     "Name the module's source file in --reference-flags, which compiles it first."},
    {"Cannot open included file", "Put it beside the original, or add the flag -IFOLDER."},
    {".h: No such file", "Put it beside the original, or add the flag -IFOLDER."},
    {".hpp: No such file", "Put it beside the original, or add the flag -IFOLDER."},
    {"Illegal preprocessor directive", "To run the preprocessor, add the flag -cpp."},
    {"Non-numeric character in statement label",
     "This is read as fixed form, where code starts in column 7. For free form, add the flag "
     "-ffree-form."},
    {"Type mismatch in argument", allow_mismatch},
    {"Rank mismatch in argument", allow_mismatch},
    {"mismatch between actual argument", allow_mismatch},
    {R"(stray '\377')", "This file seems to be in UTF-16. Save it as UTF-8."},
});

/// Each cure is given once, where it first applies.
void add_build_cures(std::span<Diagnostic> diagnostics) {
  std::vector<std::string_view> given;
  for (Diagnostic& each : diagnostics) {
    const auto* found = std::ranges::find_if(
        build_cures, [&](const BuildCure& known) { return contains(each.message, known.symptom); });
    if (found == build_cures.end() || std::ranges::count(given, found->cure) != 0) continue;
    each.notes.emplace_back(given.emplace_back(found->cure));
  }
}

bool is_entry_code(const std::string& file) {
  return std::filesystem::path(file).stem() == "argand-entry" ||
         file.starts_with(installation().prelude().string());
}

}  // namespace

Diagnostics read_build_log(std::string log, const SourceCopy& source, const Diagnostic& entry) {
  log = replace_all(std::move(log), ": Fatal Error: ", ": error: ");
  log = replace_all(std::move(log), ": Error: ", ": error: ");
  log = replace_all(std::move(log), ": Warning: ", ": warning: ");
  Diagnostics diagnostics;
  for (LogEntry& logged : parse_gcc_log(log)) {
    Diagnostic& each = logged.diagnostic;
    // gfortran gives a second place as a message of its own.
    if (each.message == "(1)") continue;
    if (is_entry_code(each.file)) {
      if (each.severity == Severity::warning) continue;
      diagnostics.push_back({Severity::error,
                             entry.file,
                             entry.position,
                             "this routine can't be called with plain numbers",
                             {each.message, wrap_the_routine}});
      break;
    }
    each.file = source.users_file(each.file);
    each.position.column = std::max(each.position.column, 1);
    if (std::ranges::count(diagnostics, each) == 0) diagnostics.push_back(each);
  }
  add_build_cures(diagnostics);
  return diagnostics;
}

Diagnostic unplaced_failure(std::string_view log, Diagnostic entry) {
  const std::vector<std::string_view> lines = split_lines(log);
  const auto cause = std::ranges::find_if(lines, [](std::string_view line) {
    return contains(line, "rror") || contains(line, "cannot find");
  });
  entry.message = cause != lines.end() ? *cause : trim(log.substr(0, 500));
  if (const std::size_t at = log.find("undefined reference to "); at != std::string_view::npos) {
    entry.message = log.substr(at, log.find('\n', at) - at);
  }
  add_build_cures({&entry, 1});
  return entry;
}

}  // namespace argand
