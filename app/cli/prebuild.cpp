#include "compile/original/prebuild.hpp"

#include <iostream>

#include "base/files.hpp"
#include "base/format.hpp"
#include "cli/commands.hpp"
#include "render/report/output.hpp"

namespace argand::cli {
namespace {

struct PrebuildOptions {
  ReferenceOptions reference;
  std::string target;
  EntryRole role = EntryRole::map;
};

int prebuild(const SharedOptions& shared, const PrebuildOptions& options) {
  if (host_language_of(options.target) != HostLanguage::prebuilt) {
    throw UsageError("--to: the name must end in .so");
  }
  const BuiltOriginal built =
      prebuild_original(load_reference(options.reference), shared.precision, options.role);
  print_diagnostics(built.warnings);
  write_file_atomically(options.target, built.code);
  if (shared.json) {
    print_json({{"file", options.target},
                {"entry", built.entry},
                {"precision", type_name(built.precision)}});
  } else {
    std::cout << formatted("Wrote {}: {}, in {}.\n", options.target, built.entry,
                           type_name(built.precision));
  }
  return 0;
}

}  // namespace

void add_prebuild(Command& root, SharedOptions& shared) {
  const auto options = std::make_shared<PrebuildOptions>();
  Command command =
      root.subcommand("prebuild", "Compile an original for a machine that lacks its compiler");
  command.positional("HOST", "A C, C++ or Fortran file", options->reference.file);
  command.required_option("--to", "FILE.so", "The file to write",
                          [=](const std::string& file) { options->target = file; });
  command.flag("--kernel", "It is a kernel sketch's reference",
               [=] { options->role = EntryRole::kernel; });
  add_entry_options(command, options->reference);
  add_shared_options(command, shared);
  command.on_run([&shared, options] { return prebuild(shared, *options); });
}

}  // namespace argand::cli
