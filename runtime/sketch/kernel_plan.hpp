#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "sketch/sketch.hpp"

namespace argand {

/// A buffer's elements. Reals and complex values follow the precision switch; an integer is an int.
enum class ElementType { integer, real, complex };

constexpr std::size_t element_bytes(ElementType type, Precision precision) {
  if (type == ElementType::integer) return sizeof(int);
  return real_bytes(precision) * (type == ElementType::complex ? 2 : 1);
}

/// Values in C order, as a buffer holds them.
struct Array {
  ElementType type = ElementType::complex;
  Precision precision = Precision::float32;
  std::vector<std::size_t> shape;
  std::string bytes;
};

struct NamedArray {
  std::string name;
  Array array;
  bool is_output = false;
};

/// One argument of a launch: a buffer, or a scalar that is converted to the kernel's own type.
struct LaunchArgument {
  int buffer = -1;  ///< An index into the buffers, or -1 for a scalar.
  ParameterType type = ParameterType::integer;
  Point value;
  bool is_iteration = false;  ///< The scalar is the count of its group's repeats so far.
};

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

struct KernelOutcome {
  std::vector<NamedArray> outputs;
  /// For each launch, counted through the groups: the mean time of one run, in milliseconds.
  std::vector<double> launch_ms;
};

}  // namespace argand
