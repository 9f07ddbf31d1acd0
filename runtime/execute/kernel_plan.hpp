#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "execute/outcome.hpp"
#include "numbers/array.hpp"
#include "numbers/launch_argument.hpp"

namespace argand {

/// A launch with every name and size resolved.
struct Launch {
  std::array<unsigned, 3> grid{1, 1, 1};
  std::array<unsigned, 3> block{1, 1, 1};
  unsigned shared_bytes = 0;  ///< Dynamic shared memory.
  std::vector<LaunchArgument> arguments;
  std::string kernel;  ///< As the front matter names it, such as `total` or `total<256>`.
  int line = 1;        ///< Of the front matter, for messages.
};

/// Launches that run in order, `repeat` times over.
struct LaunchGroup {
  int repeat = 1;
  std::vector<Launch> launches;
};

/// All that a worker needs to run a kernel sketch once it has loaded the program.
struct KernelPlan {
  std::vector<NamedArray> buffers;
  std::vector<LaunchGroup> groups;
  std::vector<Point> parameters;
};

}  // namespace argand
