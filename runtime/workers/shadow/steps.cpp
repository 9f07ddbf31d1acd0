#include "workers/shadow/steps.hpp"

#include <algorithm>

namespace argand::shadow {
namespace {

struct Place {
  std::vector<std::uint32_t> last;  ///< Up to two of its nodes that another place reads.
  std::uint64_t operations = 0;
};

TraceStep step_at(const Place& place, const Tape& tape, const Ledger& ledger) {
  const Node& last = tape[place.last.front()];
  const ptx::SourceLine& line = ledger.line(last.line);
  TraceStep step{line.file, {line.number, last.column}, operation_name(last)};
  std::vector<Number> numbers;
  for (std::size_t i = place.last.size(); i-- > 0;) {
    const Node& node = tape[place.last[i]];
    numbers.push_back({node.truth, node.value});
    step.values.push_back(node.value);
    step.truths.push_back(static_cast<long double>(node.truth));
  }
  step.digits = correct_digits(numbers, last.type);
  step.operations = place.operations;
  return step;
}

}  // namespace

double correct_digits(Parts parts, ptx::Type type) {
  const double all = resolution_of(type).bits * std::log10(2.0);
  Quad error = 0;
  Quad size = 0;
  for (const auto& [truth, value, node, reason] : parts) {
    if (value == truth || (std::isnan(value) && std::isnan(truth))) {
      if (std::isfinite(value)) size = std::hypot(size, truth);
      continue;
    }
    if (!std::isfinite(value) || !std::isfinite(truth)) return 0;
    error = std::hypot(error, value - truth);
    size = std::hypot(size, truth);
  }
  return error == 0 ? all : std::clamp(static_cast<double>(std::log10(size / error)), 0.0, all);
}

std::string operation_name(const Node& node) {
  static const std::map<std::string_view, std::string_view> words{
      {"add", "sum"},      {"sub", "difference"},  {"mul", "product"},    {"fma", "multiply-add"},
      {"div", "quotient"}, {"divide", "quotient"}, {"rcp", "reciprocal"}, {"ex2", "exp2"},
      {"lg2", "log2"},     {"neg", "negation"},    {"sat", "saturation"}, {"cvt", "conversion"}};
  const auto found = words.find(node.name());
  return std::string(found != words.end() ? found->second : node.name());
}

std::vector<TraceStep> list_steps(const Tape& tape, const Ledger& ledger, Parts parts) {
  enum class Use : std::uint8_t { none, here, elsewhere };
  const std::uint32_t end = std::ranges::max(parts, {}, &Number::node).node + 1;
  std::vector<Use> uses(end);
  for (const Number& part : parts) uses[part.node] = Use::elsewhere;
  // The compiler's columns are those of statements, so each call gets a row of its own as well.
  const auto key_of = [](const Node& node) {
    return std::tuple(node.line, node.column, node.answer);
  };
  std::map<decltype(key_of({})), Place> places;
  for (std::uint32_t index = end; index-- > 1;) {
    const Node& node = tape[index];
    if (uses[index] == Use::none || node.is_input()) continue;
    Place& place = places[key_of(node)];
    ++place.operations;
    // The same instruction again is another turn of a loop, or another thread, and no second part.
    const bool is_repeat = !place.last.empty() && node.instruction != nullptr &&
                           tape[place.last[0]].instruction == node.instruction;
    if (uses[index] == Use::elsewhere && place.last.size() < 2 && !is_repeat)
      place.last.push_back(index);
    for (const std::uint32_t source : node.used()) {
      uses[source] =
          std::max(uses[source], key_of(tape[source]) == key_of(node) ? Use::here : Use::elsewhere);
    }
  }
  std::map<std::uint32_t, TraceStep> in_order;
  for (const auto& [key, place] : places)
    in_order[place.last.front()] = step_at(place, tape, ledger);
  std::vector<TraceStep> steps;
  steps.reserve(in_order.size());
  for (auto& [index, step] : in_order) steps.push_back(std::move(step));
  return steps;
}

}  // namespace argand::shadow
