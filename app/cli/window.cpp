#include "window/window.hpp"

#include "cli/commands.hpp"
#include "support/format.hpp"

namespace argand::cli {

void add_window(Command& root, SharedOptions& shared) {
  const auto options = std::make_shared<WindowOptions>();
  root.positionals("FILE", "Sketches to open in the window, up to four", options->files, false);
  root.option("--window", "WxH", "The window's size",
              [=](const std::string& text) { options->size = read_size(text); });
  add_shared_options(root, shared);
  root.on_run([&shared, options] {
    if (options->files.size() > max_open_sketches) {
      throw UsageError(formatted("the window holds at most {} sketches", max_open_sketches));
    }
    for (const std::string& file : options->files) {
      if (file.find_first_of("./") == std::string::npos && !std::filesystem::exists(file)) {
        throw UsageError(formatted(R"("{}" is neither a command nor a file)", file));
      }
    }
    options->runtime = shared.runtime;
    options->precision = shared.precision;
    options->report_state = shared.json;
    run_window(*options);
    return 0;
  });
}

}  // namespace argand::cli
