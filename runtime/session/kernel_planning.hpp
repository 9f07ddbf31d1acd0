#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <string>

#include "execute/kernel_plan.hpp"
#include "source/kernel_spec.hpp"

namespace argand {

/// What can change about a kernel sketch without a new compilation.
struct JobSettings {
  Arguments arguments;
  /// In place of the front matter's block, by launch, counted through the groups.
  std::map<std::size_t, std::array<unsigned, 3>> blocks;
  /// Files that fill buffers in place of the front matter's fill, by buffer name.
  std::map<std::string, std::filesystem::path> inputs;
  std::optional<View> view;  ///< For the grid fill, in place of the front matter's.

  bool operator==(const JobSettings&) const = default;
};

constexpr unsigned max_block_threads = 1024;

/// Resolves every size and fills the buffers. Throws SourceError for a size that no GPU allows,
/// and Error for a bad file.
KernelPlan make_plan(const Sketch& sketch, Precision precision, const JobSettings& settings);

}  // namespace argand
