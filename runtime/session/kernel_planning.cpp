#include "session/kernel_planning.hpp"

#include <cmath>
#include <cstring>
#include <limits>

#include "base/format.hpp"
#include "base/parallel.hpp"
#include "base/random_bits.hpp"
#include "numbers/array.hpp"
#include "numbers/files/array_file.hpp"
#include "numbers/grid.hpp"

namespace argand {
namespace {

constexpr std::int64_t largest_int = std::numeric_limits<int>::max();
/// All the buffers travel to a worker in one message.
constexpr double max_buffer_bytes = 1.5 * (1 << 30);
/// The most that any GPU has. A smaller one refuses when it is asked.
constexpr std::int64_t max_shared_bytes = std::int64_t{227} * 1024;
constexpr std::array<std::int64_t, 3> max_block{max_block_threads, max_block_threads, 64};
constexpr std::array<std::int64_t, 3> max_grid{largest_int, 65535, 65535};
constexpr std::uint64_t random_int_limit = 100;

template <class T, class Value>
void fill_with(Array& array, Value value_at) {
  parallel_ranges(array.bytes.size() / sizeof(T), [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      const auto value = static_cast<T>(value_at(i));
      std::memcpy(array.bytes.data() + i * sizeof(T), &value, sizeof(T));
    }
  });
}

void fill_random(Array& array, std::uint64_t seed) {
  if (array.type.kind == ScalarKind::integer) {
    fill_with<int>(array, [&](std::size_t i) { return random_bits(seed, i) % random_int_limit; });
    return;
  }
  with_real_type(array.type.format, [&]<class T>(T) {
    fill_with<T>(array, [&](std::size_t i) {
      return static_cast<double>(random_bits(seed, i) >> 11) * 0x1p-52 - 1;
    });
  });
}

void fill_grid(Array& array, View view) {
  const std::size_t rank = array.shape.size();
  const std::size_t width = array.shape.back();
  const std::size_t height = rank > 1 ? array.shape[rank - 2] : 1;
  // One row spans the view, where Grid would give the span to its single pixel of height.
  if (height == 1) view.span /= static_cast<double>(width);
  const Inputs axes =
      Grid{view, static_cast<int>(width), static_cast<int>(height)}.inputs(array.type.format);
  with_real_type(array.type.format, [&]<class T>(T) {
    fill_with<T>(array, [&](std::size_t i) {
      return i % 2 == 0 ? axes.x[i / 2 % width] : axes.y[i / 2 / width % height];
    });
  });
}

class Planner {
 public:
  Planner(const Sketch& sketch, Precision precision, const JobSettings& settings)
      : sketch_(sketch),
        precision_(precision),
        settings_(settings),
        parameters_(parameter_values(sketch.parameters, settings.arguments)) {}

  KernelPlan plan() {
    KernelPlan result{.parameters = parameters_};
    std::size_t index = 0;
    for (const GroupSpec& group : sketch_.kernels->groups) {
      result.groups.push_back({static_cast<int>(resolve(group.repeat, "repeat", 0, largest_int))});
      for (const LaunchSpec& launch : group.launches) {
        result.groups.back().launches.push_back(resolve(launch, index++));
      }
    }
    // All are measured before any is filled, so that a refusal comes at once.
    const std::vector<BufferSpec>& buffers = sketch_.kernels->buffers;
    for (const BufferSpec& buffer : buffers) {
      result.buffers.push_back({buffer.name, shaped(buffer), buffer.is_output});
    }
    for (std::size_t i = 0; i < buffers.size(); ++i) {
      result.buffers[i].array = filled(buffers[i], std::move(result.buffers[i].array));
    }
    return result;
  }

 private:
  std::int64_t within(std::int64_t value, Position position, std::string_view what,
                      std::int64_t lowest, std::int64_t highest) const {
    if (value >= lowest && value <= highest) return value;
    throw SourceError(
        sketch_.file, position,
        formatted("{} is {}; it must be from {} to {}", what, value, lowest, highest));
  }

  std::int64_t resolve(const Count& count, std::string_view what, std::int64_t lowest,
                       std::int64_t highest) const {
    const std::int64_t value = count.parameter >= 0
                                   ? static_cast<std::int64_t>(parameters_[count.parameter].re)
                                   : count.value;
    return within(value, count.position, what, lowest, highest);
  }

  Launch resolve(const LaunchSpec& spec, std::size_t index) const {
    Launch launch{.kernel = spec.kernel, .line = spec.position.line};
    const auto chosen = settings_.blocks.find(index);
    std::int64_t threads = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const char letter = "xyz"[axis];
      Count side = axis < spec.block.size() ? spec.block[axis] : Count{};
      if (chosen != settings_.blocks.end()) side = {chosen->second.at(axis), -1, spec.position};
      const std::int64_t block =
          resolve(side, formatted("block {}", letter), 1, max_block.at(axis));
      launch.block.at(axis) = static_cast<unsigned>(block);
      threads *= block;
      if (axis >= spec.extent.size()) continue;
      const std::int64_t unit = spec.extent_is_threads ? block : 1;
      const std::int64_t extent = resolve(
          spec.extent[axis], formatted("{} {}", spec.extent_is_threads ? "cover" : "grid", letter),
          1, max_grid.at(axis) * unit);
      launch.grid.at(axis) = static_cast<unsigned>((extent + unit - 1) / unit);
    }
    within(threads, spec.block.front().position, "the number of threads in a block", 1,
           max_block_threads);
    std::int64_t shared = resolve(spec.shared_bytes, "shared", 0, max_shared_bytes);
    if (spec.shared_per_thread) {
      shared += threads *
                static_cast<std::int64_t>(sketch_type(*spec.shared_per_thread, precision_).bytes());
    }
    launch.shared_bytes =
        static_cast<unsigned>(within(shared, spec.position, "shared", 0, max_shared_bytes));
    for (const ArgumentSpec& each : spec.arguments) {
      LaunchArgument& argument = launch.arguments.emplace_back(each.argument);
      if (argument.parameter >= 0) argument.value = parameters_[argument.parameter];
    }
    return launch;
  }

  Array shaped(const BufferSpec& buffer) {
    Array array{sketch_type(buffer.type, precision_)};
    auto bytes = static_cast<double>(sketch_type(buffer.type, precision_).bytes());
    for (const Count& side : buffer.shape) {
      array.shape.push_back(static_cast<std::size_t>(resolve(side, "shape", 1, largest_int)));
      bytes *= static_cast<double>(array.shape.back());
    }
    total_bytes_ += bytes;
    if (total_bytes_ > max_buffer_bytes) {
      throw SourceError(
          sketch_.file, buffer.position,
          formatted("with {}, the buffers take {:.3g} GiB; the limit is {:g} GiB", buffer.name,
                    std::ldexp(total_bytes_, -30), std::ldexp(max_buffer_bytes, -30)));
    }
    return array;
  }

  Array filled(const BufferSpec& buffer, Array array) const {
    const auto input = settings_.inputs.find(buffer.name);
    if (input != settings_.inputs.end())
      return read(buffer, read_array_or_pipe, input->second, array);
    if (buffer.fill == Fill::file) {
      if (!buffer.file.empty())
        return read(buffer, read_array, sketch_.folder() / buffer.file, array);
      throw SourceError(
          sketch_.file, buffer.position, formatted("buffer {} has no file", buffer.name),
          {formatted(R"(Add file = "{0}.npy", or run with --input {0}=FILE.)", buffer.name)});
    }
    array = zeros_like(array);
    if (buffer.fill == Fill::random) fill_random(array, buffer.seed);
    if (buffer.fill == Fill::grid) {
      fill_grid(array, settings_.grid_for(sketch_).view);
    }
    return array;
  }

  Array read(const BufferSpec& buffer, decltype(read_array)& reader,
             const std::filesystem::path& path, const Array& wanted) const {
    try {
      return reader(path, wanted);
    } catch (const Error& error) {
      throw SourceError(sketch_.file, buffer.position,
                        formatted("buffer {}: {}", buffer.name, error.what()));
    }
  }

  const Sketch& sketch_;
  Precision precision_;
  const JobSettings& settings_;
  std::vector<Point> parameters_;
  double total_bytes_ = 0;
};

}  // namespace

KernelPlan make_plan(const Sketch& sketch, Precision precision, const JobSettings& settings) {
  return Planner(sketch, precision, settings).plan();
}

}  // namespace argand
