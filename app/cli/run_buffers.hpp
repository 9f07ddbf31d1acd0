#pragma once

#include "cli/command_line.hpp"
#include "session/sweep.hpp"

namespace argand::cli {

/// The options of `argand run` that only kernel sketches have.
struct BufferOptions {
  std::map<std::string, std::string> inputs;  ///< Files by buffer name.
  std::map<std::string, std::string> outputs;
  std::string shown;            ///< The output that --png saves.
  std::vector<unsigned> block;  ///< Its sides, or empty.

  bool any() const {
    return !inputs.empty() || !outputs.empty() || !shown.empty() || !block.empty();
  }
};

void add_buffer_options(Command& command, BufferOptions& options);

/// Checks the names before any work, and makes an output of each buffer of `saved` that is to be
/// saved. Throws Error.
void apply_buffer_options(const BufferOptions& options, std::span<const Sketch> sketches,
                          Sketch& saved);

void save_buffers(const BufferOptions& options, const Run& run);

}  // namespace argand::cli
