#include "tools/draft/draft.hpp"

#include <iostream>

#include "base/files.hpp"
#include "base/format.hpp"
#include "cli/commands.hpp"
#include "render/report/output.hpp"
#include "source/original.hpp"

namespace argand::cli {
namespace {

struct DraftOptions {
  ReferenceOptions reference;
  std::string destination;
};

void print_draft_as_json(const Draft& draft, const std::string& destination) {
  Json tasks = Json::array();
  for (const DraftTask& task : draft.tasks) {
    tasks.push_back({{"line", task.line}, {"what", task.what}});
  }
  print_json({{"file", destination.empty() ? Json() : Json(destination)},
              {"text", draft.text},
              {"skeleton", draft.is_skeleton},
              {"tasks", tasks}});
}

int start_port(const SharedOptions& shared, const DraftOptions& options) {
  namespace fs = std::filesystem;
  const std::string& destination = options.destination;
  std::error_code missing;
  if (fs::exists(fs::symlink_status(destination, missing))) {
    throw Error(formatted("{} exists already. Give the draft another name.", destination));
  }
  const Original original = load_reference(options.reference);
  const Draft draft = draft_port(
      original, destination.empty() ? fs::current_path() : fs::absolute(destination).parent_path());
  if (!destination.empty()) write_file_atomically(destination, draft.text);
  if (shared.json) {
    print_draft_as_json(draft, destination);
    return 0;
  }
  if (destination.empty()) {
    std::cout << draft.text;
    return 0;
  }
  std::cout << formatted("Wrote {}.{}\n", destination, draft.tasks.empty() ? "" : " Left for you:");
  for (const DraftTask& task : draft.tasks) {
    std::cout << formatted("  {}:{}: {}\n", destination, task.line, task.what);
  }
  std::cout << formatted("Check it with: argand port {} {}\n", original.file, destination);
  return 0;
}

}  // namespace

void add_draft(Command& root, SharedOptions& shared) {
  const auto options = std::make_shared<DraftOptions>();
  Command command = root.subcommand("draft", "Start a port: draft a sketch from a host routine");
  command.positional("HOST", "A C, C++ or Fortran file", options->reference.file);
  command.option("--to", "FILE", "Write the draft to this new file, not to standard output",
                 [=](const std::string& file) { options->destination = file; });
  add_entry_options(command, options->reference);
  add_shared_options(command, shared);
  command.on_run([&shared, options] { return start_port(shared, *options); });
}

}  // namespace argand::cli
