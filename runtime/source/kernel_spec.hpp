#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "numbers/launch_argument.hpp"
#include "source/sketch.hpp"

namespace argand {

/// A size or a number of repeats: written out, or the value of an integer parameter.
struct Count {
  std::int64_t value = 1;
  int parameter = -1;  ///< An index into the parameters, or -1.
  Position position;
};

enum class Fill { zero, random, grid, file };

struct BufferSpec {
  std::string name;
  ScalarKind type = ScalarKind::complex;
  std::vector<Count> shape;
  Fill fill = Fill::zero;
  std::uint64_t seed = 0;
  std::string file;  ///< Relative to the sketch.
  bool is_output = false;
  Position position;
};

struct ArgumentSpec {
  LaunchArgument argument;

  Position position;
};

struct LaunchSpec {
  std::string kernel;
  std::vector<Count> extent;
  bool extent_is_threads = false;  ///< It was given as `cover`, not as `grid`.
  std::vector<Count> block;
  Count shared_bytes{0};
  std::optional<ScalarKind> shared_per_thread;
  std::vector<ArgumentSpec> arguments;
  Position position;
};

struct GroupSpec {
  Count repeat;
  std::vector<LaunchSpec> launches;
};

/// A kernel sketch's buffers and launches, as its front matter states them.
struct KernelSpec {
  std::vector<BufferSpec> buffers;  ///< In the order written.
  std::vector<GroupSpec> groups;

  /// Counted through the groups.
  std::vector<const LaunchSpec*> launches() const {
    std::vector<const LaunchSpec*> all;
    for (const GroupSpec& group : groups) {
      for (const LaunchSpec& launch : group.launches) all.push_back(&launch);
    }
    return all;
  }
};

}  // namespace argand
