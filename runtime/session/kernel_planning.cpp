#include "session/kernel_planning.hpp"

#include <cmath>
#include <limits>

#include "base/format.hpp"
#include "execute/half_buffers.hpp"
#include "numbers/array.hpp"
#include "numbers/files/array_file.hpp"
#include "session/buffer_fills.hpp"

namespace argand {
namespace {

constexpr std::int64_t largest_int = std::numeric_limits<int>::max();
/// All the buffers travel to a worker in one message.
constexpr double max_buffer_bytes = 1.5 * (1 << 30);
/// The most that any GPU has. A smaller one refuses when it is asked.
constexpr std::int64_t max_shared_bytes = std::int64_t{227} * 1024;
constexpr std::array<std::int64_t, 3> max_block{max_block_threads, max_block_threads, 64};
constexpr std::array<std::int64_t, 3> max_grid{largest_int, 65535, 65535};
constexpr int most_varying_repeats = 1 << 20;

class Planner {
 public:
  Planner(const Sketch& sketch, Precision precision, const JobSettings& settings)
      : sketch_(sketch),
        precision_(precision),
        settings_(settings),
        parameters_(parameter_values(sketch.parameters, settings.arguments)) {}

  KernelPlan plan() {
    take_sides_from_files();
    KernelPlan result{.parameters = parameters_};
    std::size_t index = 0;
    for (const GroupSpec& group : sketch_.kernels->groups) {
      result.groups.push_back({static_cast<int>(resolve(group.repeat, "repeat", 0, largest_int))});
      for (const LaunchSpec& launch : group.launches) {
        result.groups.back().launches.push_back(
            resolve(launch, index++, result.groups.back().repeat));
      }
    }
    // All are measured before any is filled, so that a refusal comes at once.
    const std::vector<BufferSpec>& buffers = sketch_.kernels->buffers;
    for (const BufferSpec& buffer : buffers) {
      result.buffers.push_back({buffer.name, shaped(buffer), buffer.is_output});
    }
    for (std::size_t i = 0; i < buffers.size(); ++i) {
      result.buffers[i].array = filled(buffers[i], std::move(result.buffers[i].array));
      if (buffers[i].layout.is_half) result.half_buffers.push_back(static_cast<int>(i));
      if (buffers[i].fill != Fill::pointers) continue;
      PointerTable& table = result.pointer_tables.emplace_back(static_cast<int>(i));
      for (const ArgumentSpec& pointer : buffers[i].pointers)
        table.pointers.push_back(resolve(pointer, 1));
    }
    round_halves(result);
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

  Point evaluate(const Expression& formula, Position position, int iteration = 0) const {
    std::vector<Point> values = parameters_;
    values.push_back({static_cast<double>(iteration)});
    try {
      return formula.value(values);
    } catch (const Error& error) {
      throw SourceError(sketch_.file, position,
                        formatted(R"("{}" has no value: {})", formula.text(), error.what()));
    }
  }

  std::int64_t resolve(const Count& count, std::string_view what, std::int64_t lowest,
                       std::int64_t highest) const {
    std::int64_t value = count.value;
    if (count.parameter >= 0) value = static_cast<std::int64_t>(parameters_[count.parameter].re);
    if (count.formula)
      value = static_cast<std::int64_t>(evaluate(*count.formula, count.position).re);
    return within(value, count.position, what, lowest, highest);
  }

  LaunchArgument resolve(const ArgumentSpec& spec, int repeat) const {
    LaunchArgument argument = spec.argument;
    if (argument.parameter >= 0) argument.value = parameters_[argument.parameter];
    for (const ArgumentSpec& member : spec.members)
      argument.members.push_back(resolve(member, repeat));
    if (!spec.formula) return argument;
    argument.value = evaluate(*spec.formula, spec.position);
    if (argument.buffer >= 0) {
      const BufferSpec& buffer = sketch_.kernels->buffers[argument.buffer];
      const std::int64_t offset = within(static_cast<std::int64_t>(argument.value.re),
                                         spec.position, "the offset", -largest_int, largest_int);
      argument.offset_bytes =
          offset * static_cast<std::int64_t>(buffer.layout.bytes(buffer.type, precision_));
    } else if (spec.formula->uses(parameters_.size())) {
      within(repeat, spec.position, "with arithmetic on iteration, repeat", 0,
             most_varying_repeats);
      for (int i = 0; i < repeat; ++i)
        argument.by_iteration.push_back(evaluate(*spec.formula, spec.position, i));
    }
    return argument;
  }

  Transform transform_of(const LaunchSpec& spec, const FourierSpec& fourier) const {
    const auto fail = [&](const std::string& message) {
      throw SourceError(sketch_.file, spec.position, message);
    };
    const BufferSpec& from = sketch_.kernels->buffers[spec.arguments[0].argument.buffer];
    const BufferSpec& to = sketch_.kernels->buffers[spec.arguments[1].argument.buffer];
    const ScalarType input = from.element(precision_);
    const ScalarType output = to.element(precision_);
    if (input.format != output.format || (!input.is_complex() && !output.is_complex()) ||
        from.layout.is_half || to.layout.is_half || from.layout.lanes * to.layout.lanes != 1)
      fail("an FFT takes complex buffers of one precision, or a real one and a complex one");
    if (input.kind != output.kind && fourier.is_inverse != input.is_complex())
      fail(
          "an FFT from real to complex is forward, and one from complex to real needs inverse = "
          "true");
    // The sizes are those of the real side, if there is one.
    const std::vector<std::size_t> whole = shape_of(output.is_complex() ? from : to);
    std::vector<std::size_t> wanted = whole;
    if (input.kind != output.kind) wanted.back() = wanted.back() / 2 + 1;
    const BufferSpec& other = output.is_complex() ? to : from;
    if (shape_of(other) != wanted)
      fail(
          formatted("for this FFT, {} must have the shape {}", other.name, describe_shape(wanted)));
    if (fourier.axes > whole.size())
      fail(formatted("{} has fewer than {} axes", from.name, fourier.axes));
    const std::size_t batched = fourier.axes != 0 ? whole.size() - fourier.axes : 0;
    Transform transform{
        .precision = input.format,
        .is_inverse = fourier.is_inverse,
        .sizes = {whole.begin() + static_cast<std::ptrdiff_t>(batched), whole.end()},
        .input = {.is_real = !input.is_complex()},
        .output = {.is_real = !output.is_complex()}};
    for (std::size_t axis = 0; axis < batched; ++axis)
      transform.batch *= static_cast<long long>(whole[axis]);
    transform.pack(false);
    return transform;
  }

  Launch resolve(const LaunchSpec& spec, std::size_t index, int repeat) const {
    Launch launch{.kernel = spec.kernel, .line = spec.position.line};
    for (const ArgumentSpec& each : spec.arguments)
      launch.arguments.push_back(resolve(each, repeat));
    if (spec.fourier) {
      launch.transform = {transform_of(spec, *spec.fourier)};
      return launch;
    }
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
    return launch;
  }

  std::vector<std::size_t> shape_of(const BufferSpec& buffer) const {
    std::vector<std::size_t> shape;
    shape.reserve(buffer.shape.size() + 1);
    for (const Count& side : buffer.shape)
      shape.push_back(static_cast<std::size_t>(resolve(side, "shape", 1, largest_int)));
    if (buffer.layout.lanes > 1) shape.push_back(buffer.layout.lanes);
    return shape;
  }

  Array shaped(const BufferSpec& buffer) {
    Array array{buffer.element(precision_), shape_of(buffer)};
    auto bytes = static_cast<double>(array.type.bytes());
    for (const std::size_t side : array.shape) bytes *= static_cast<double>(side);
    total_bytes_ += bytes;
    if (total_bytes_ > max_buffer_bytes) {
      throw SourceError(
          sketch_.file, buffer.position,
          formatted("with {}, the buffers take {:.3g} GiB; the limit is {:g} GiB", buffer.name,
                    std::ldexp(total_bytes_, -30), std::ldexp(max_buffer_bytes, -30)));
    }
    return array;
  }

  /// The first file to have such a side decides it, and the others must agree.
  void take_sides_from_files() {
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      if (sketch_.parameters[i].is_from_file) parameters_[i].re = open_side;
    }
    for (const BufferSpec& buffer : sketch_.kernels->buffers) {
      const auto is_open = [&](const Count& side) {
        return side.parameter >= 0 && sketch_.parameters[side.parameter].is_from_file &&
               parameters_[side.parameter].re == open_side;
      };
      if (buffer.fill != Fill::file || std::ranges::none_of(buffer.shape, is_open)) continue;
      Array wanted{buffer.element(precision_)};
      for (const Count& side : buffer.shape)
        wanted.shape.push_back(is_open(side) ? open_side : resolve(side, "shape", 1, largest_int));
      if (buffer.layout.lanes > 1) wanted.shape.push_back(buffer.layout.lanes);
      const Array& array = early_[buffer.name] = read(buffer, wanted);
      for (std::size_t axis = 0; axis < buffer.shape.size(); ++axis) {
        if (is_open(buffer.shape[axis]))
          parameters_[buffer.shape[axis].parameter].re = static_cast<double>(array.shape[axis]);
      }
    }
  }

  Array filled(const BufferSpec& buffer, Array array) {
    if (auto early = early_.extract(buffer.name); early && early.mapped().shape == array.shape)
      return std::move(early.mapped());
    if (buffer.fill == Fill::file || settings_.inputs.contains(buffer.name))
      return read(buffer, array);
    array = zeros_like(array);
    if (buffer.fill == Fill::random) fill_random(array, buffer.seed);
    if (buffer.fill == Fill::normal) fill_normal(array, buffer.seed);
    if (buffer.fill == Fill::grid) fill_grid(array, settings_.grid_for(sketch_).view);
    try {
      if (buffer.fill == Fill::formula) fill_by_formula(array, *buffer.formula, parameters_);
    } catch (const Error& error) {
      throw SourceError(sketch_.file, buffer.position,
                        formatted("the fill of {}: {}", buffer.name, error.what()));
    }
    return array;
  }

  Array read(const BufferSpec& buffer, const Array& wanted) const {
    const auto input = settings_.inputs.find(buffer.name);
    const bool is_given = input != settings_.inputs.end();
    if (!is_given && buffer.file.empty()) {
      throw SourceError(
          sketch_.file, buffer.position, formatted("buffer {} has no file", buffer.name),
          {formatted(R"(Add file = "{0}.npy", or run with --input {0}=FILE.)", buffer.name)});
    }
    try {
      return read_array(is_given ? input->second : sketch_.folder() / buffer.file,
                        {wanted, buffer.name, is_given});
    } catch (const Error& error) {
      throw SourceError(sketch_.file, buffer.position,
                        formatted("buffer {}: {}", buffer.name, error.what()));
    }
  }

  const Sketch& sketch_;
  Precision precision_;
  const JobSettings& settings_;
  std::vector<Point> parameters_;
  std::map<std::string, Array> early_;  ///< Those that were read for their shapes.
  double total_bytes_ = 0;
};

}  // namespace

KernelPlan make_plan(const Sketch& sketch, Precision precision, const JobSettings& settings) {
  return Planner(sketch, precision, settings).plan();
}

}  // namespace argand
