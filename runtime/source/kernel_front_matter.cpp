#include "source/kernel_front_matter.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "numbers/number_text.hpp"
#include "source/kernel_spec.hpp"
#include "source/tokens.hpp"

namespace argand {
namespace {

constexpr std::string_view iteration_name = "iteration";
constexpr std::size_t max_buffers = 1024;
constexpr std::size_t max_launches = 1024;  // As written. A repeat doesn't count.

template <class Named>
int index_of(const std::vector<Named>& list, std::string_view name) {
  const auto found = std::ranges::find(list, name, &Named::name);
  return found == list.end() ? -1 : static_cast<int>(found - list.begin());
}

/// Stops short of anything that could end the generated line that the name goes into.
bool is_kernel_name(std::string_view name) {
  const std::vector<Token> tokens = tokenize(name);
  return !tokens.empty() && tokens.front().kind == TokenKind::identifier &&
         name.find_first_of(";{}\"'#/\\\n") == std::string_view::npos;
}

class SpecReader {
 public:
  SpecReader(const TomlReader& reader, const Sketch& sketch) : reader_(reader), sketch_(sketch) {}

  KernelSpec read(const toml::node* buffers, const toml::node& launches) {
    if (buffers != nullptr) {
      const toml::table& table = reader_.table(*buffers, "buffers");
      reader_.allow_at_most(table, table.size(), max_buffers, "buffers");
      for (const auto& [key, node] : table) {
        spec_.buffers.push_back(read_buffer(key, reader_.table(node, key.str())));
      }
    }
    std::ranges::sort(spec_.buffers, {}, [](const BufferSpec& buffer) {
      return std::pair(buffer.position.line, buffer.position.column);
    });
    if (!launches.is_array_of_tables()) {
      reader_.fail(launches.source(), "start each launch with [[launch]], in double brackets");
    }
    for (const toml::node& node : *launches.as_array()) {
      spec_.groups.push_back(read_group(*node.as_table()));
    }
    return std::move(spec_);
  }

 private:
  const toml::node& require(const toml::table& table, std::string_view key,
                            std::string_view owner) const {
    if (!table.contains(key)) reader_.fail(table.source(), formatted("{} has no {}", owner, key));
    return *table.get(key);
  }

  std::size_t choice(const toml::node& node, std::string_view what,
                     const std::vector<std::string>& choices) const {
    const std::string word = reader_.text(node, what);
    const auto found = std::ranges::find(choices, word);
    if (found == choices.end()) {
      reader_.fail(node.source(), formatted(R"({} is "{}"; it must be one of {})", what, word,
                                            join(choices, ", ")));
    }
    return static_cast<std::size_t>(found - choices.begin());
  }

  ScalarKind element_type(const toml::node& node, std::string_view what) const {
    return std::array{ScalarKind::integer, ScalarKind::real, ScalarKind::complex}.at(
        choice(node, what, {"int", "real", "complex"}));
  }

  Count count(const toml::node& node, std::string_view what) const {
    Count result{.position = position_of(node.source())};
    if (node.is_integer()) {
      result.value = node.as_integer()->get();
      return result;
    }
    if (node.is_string()) result.parameter = index_of(sketch_.parameters, node.as_string()->get());
    if (result.parameter < 0 || sketch_.parameters[result.parameter].type != ScalarKind::integer) {
      reader_.fail(
          node.source(),
          formatted("{} must be a whole number, or the name of an integer parameter", what));
    }
    return result;
  }

  std::vector<Count> counts(const toml::node& node, std::string_view what) const {
    if (!node.is_array()) return {count(node, what)};
    std::vector<Count> all;
    for (const toml::node& each : *node.as_array()) all.push_back(count(each, what));
    if (all.empty() || all.size() > 3) {
      reader_.fail(node.source(), formatted("{} must have one, two or three sizes", what));
    }
    return all;
  }

  BufferSpec read_buffer(const toml::key& key, const toml::table& table) const {
    reader_.allow_only(table, {"type", "shape", "fill", "seed", "file", "output"});
    BufferSpec buffer{.name = std::string(key.str()), .position = position_of(key.source())};
    const std::string owner = "buffer " + buffer.name;
    if (index_of(sketch_.parameters, buffer.name) >= 0 || buffer.name == iteration_name) {
      reader_.fail(key.source(),
                   formatted(R"(the name "{}" is taken; give the buffer another)", buffer.name));
    }
    buffer.type = element_type(require(table, "type", owner), "type");
    buffer.shape = counts(require(table, "shape", owner), "shape");
    if (table.contains("file")) buffer.fill = Fill::file;
    if (const toml::node* fill = table.get("fill")) {
      buffer.fill = static_cast<Fill>(choice(*fill, "fill", {"zero", "random", "grid", "file"}));
    }
    if (const toml::node* file = table.get("file")) {
      if (buffer.fill != Fill::file) reader_.fail(file->source(), R"(file needs fill = "file")");
      buffer.file = reader_.text(*file, "file");
    }
    if (buffer.fill == Fill::grid && buffer.type != ScalarKind::complex) {
      reader_.fail(table.source(), R"(only a complex buffer can have fill = "grid")");
    }
    // Two buffers with no seed must not come out equal.
    for (const char c : buffer.name)
      buffer.seed = buffer.seed * 131 + static_cast<unsigned char>(c);
    if (const toml::node* seed = table.get("seed")) {
      if (!seed->is_integer()) reader_.fail(seed->source(), "seed must be a whole number");
      buffer.seed = static_cast<std::uint64_t>(seed->as_integer()->get());
    }
    if (const toml::node* output = table.get("output")) {
      buffer.is_output = reader_.flag(*output, "output");
    }
    return buffer;
  }

  ArgumentSpec read_argument(const toml::node& node) const {
    ArgumentSpec result{.position = position_of(node.source())};
    LaunchArgument& argument = result.argument;
    if (node.is_boolean()) {
      argument.value.re = node.as_boolean()->get() ? 1 : 0;
      return result;
    }
    if (!node.is_string()) {
      argument.value = reader_.complex(node, "an argument");
      if (!node.is_integer()) argument.type = ScalarKind::real;
      return result;
    }
    const std::string& word = node.as_string()->get();
    argument.buffer = index_of(spec_.buffers, word);
    argument.parameter = index_of(sketch_.parameters, word);
    if (argument.parameter >= 0) argument.type = sketch_.parameters[argument.parameter].type;
    if (argument.buffer >= 0 || argument.parameter >= 0) return result;
    argument.is_iteration = word == iteration_name;
    if (argument.is_iteration) return result;
    const std::optional<Point> number = try_parse_complex(word);
    if (!number) {
      std::vector<std::string> names;
      names.reserve(spec_.buffers.size() + sketch_.parameters.size() + 1);
      for (const BufferSpec& buffer : spec_.buffers) names.push_back(buffer.name);
      for (const Parameter& parameter : sketch_.parameters) names.push_back(parameter.name);
      names.emplace_back(iteration_name);
      reader_.fail(node.source(),
                   formatted(R"("{}" is not a buffer, a parameter or a complex number)", word),
                   {"The names here are: " + join(names, ", ") + "."});
    }
    argument.value = *number;
    argument.type = ScalarKind::complex;
    return result;
  }

  LaunchSpec read_launch(const toml::table& table) {
    reader_.allow_at_most(table, ++launches_read_, max_launches, "launches; use repeat");
    const toml::node& name = require(table, "kernel", "this launch");
    LaunchSpec launch{.kernel = std::string(trim(reader_.text(name, "kernel"))),
                      .extent_is_threads = table.contains("cover"),
                      .position = position_of(name.source())};
    if (!is_kernel_name(launch.kernel)) {
      reader_.fail(name.source(), R"(kernel must be a name, such as "total" or "total<256>")");
    }
    if (table.contains("grid") == table.contains("cover")) {
      reader_.fail(table.source(), "a launch needs either grid or cover",
                   {"grid counts blocks. cover counts threads, and rounds up to whole blocks."});
    }
    const std::string_view extent = launch.extent_is_threads ? "cover" : "grid";
    launch.extent = counts(*table.get(extent), extent);
    launch.block = counts(require(table, "block", "this launch"), "block");
    if (const toml::node* shared = table.get("shared"))
      launch.shared_bytes = count(*shared, "shared");
    if (const toml::node* shared = table.get("shared_per_thread")) {
      launch.shared_per_thread = element_type(*shared, "shared_per_thread");
    }
    if (const toml::node* arguments = table.get("args")) {
      if (!arguments->is_array()) reader_.fail(arguments->source(), "args must be a list");
      for (const toml::node& each : *arguments->as_array()) {
        launch.arguments.push_back(read_argument(each));
      }
    }
    return launch;
  }

  GroupSpec read_group(const toml::table& table) {
    GroupSpec group;
    if (const toml::node* repeat = table.get("repeat")) group.repeat = count(*repeat, "repeat");
    const toml::node* steps = table.get("steps");
    if (steps == nullptr) {
      reader_.allow_only(table, {"kernel", "grid", "cover", "block", "shared", "shared_per_thread",
                                 "args", "repeat", "steps"});
      group.launches.push_back(read_launch(table));
      return group;
    }
    reader_.allow_only(table, {"repeat", "steps"});
    if (!steps->is_array_of_tables()) {
      reader_.fail(steps->source(), "steps must be a list of launches, each in braces");
    }
    for (const toml::node& step : *steps->as_array()) {
      reader_.allow_only(*step.as_table(), {"kernel", "grid", "cover", "block", "shared",
                                            "shared_per_thread", "args"});
      group.launches.push_back(read_launch(*step.as_table()));
    }
    return group;
  }

  const TomlReader& reader_;
  const Sketch& sketch_;
  KernelSpec spec_;
  std::size_t launches_read_ = 0;
};

}  // namespace

void read_kernel_spec(const TomlReader& reader, const toml::table& root, Sketch& sketch) {
  const toml::node* buffers = root.get("buffers");
  const toml::node* launches = root.get("launch");
  if (launches != nullptr) {
    sketch.kernels =
        std::make_shared<const KernelSpec>(SpecReader(reader, sketch).read(buffers, *launches));
  } else if (buffers != nullptr) {
    reader.fail(buffers->source(), "the sketch has buffers but no [[launch]]");
  }
}

}  // namespace argand
