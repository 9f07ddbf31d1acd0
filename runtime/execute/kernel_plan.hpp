#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "execute/outcome.hpp"
#include "execute/transform.hpp"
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
  std::vector<Transform> transform;  ///< One, if it is no kernel but an FFT between two buffers.
};

/// Launches that run in order, `repeat` times over.
struct LaunchGroup {
  int repeat = 1;
  std::vector<Launch> launches;
  int first_iteration = 0;  ///< In a simulation, how many repeats came before these.
};

/// A buffer of pointers, which only a worker can fill.
struct PointerTable {
  int buffer = 0;
  std::vector<LaunchArgument> pointers;
};

/// All that a worker needs to run a kernel sketch once it has loaded the program.
struct KernelPlan {
  std::vector<NamedArray> buffers;
  std::vector<LaunchGroup> groups;
  std::vector<Point> parameters;
  std::vector<PointerTable> pointer_tables;
  std::vector<int> half_buffers;  ///< Held as floats; see half_buffers.hpp.

  bool is_half(std::string_view buffer) const {
    return std::ranges::any_of(half_buffers,
                               [&](int index) { return buffers.at(index).name == buffer; });
  }
};

}  // namespace argand
