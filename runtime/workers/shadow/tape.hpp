#pragma once

#include <deque>
#include <span>

#include "base/errors.hpp"
#include "base/format.hpp"
#include "workers/shadow/answers.hpp"
#include "workers/shadow/number.hpp"

namespace argand::shadow {

/// One real number that a traced run has read or computed.
struct Node {
  Quad truth = 0;
  double value = 0;
  std::array<std::uint32_t, 4> sources{};  ///< Earlier nodes, and then zeros.
  // An input or a constant has neither.
  const ptx::Instruction* instruction = nullptr;
  const Answer* answer = nullptr;
  std::uint32_t line = 0;  ///< In the ledger.
  std::uint16_t column = 0;
  std::uint8_t part = 0;  ///< Of the answer.
  ptx::Type type;

  bool is_input() const { return instruction == nullptr && answer == nullptr; }
  ptx::Meaning meaning() const {
    return instruction != nullptr ? instruction->meaning : ptx::Meaning::other;
  }
  std::string_view name() const {
    return answer != nullptr ? answer->name()
                             : ptx::arithmetic_names.at(static_cast<std::size_t>(meaning()));
  }
  std::span<const std::uint32_t> used() const {
    return {sources.begin(), std::ranges::find(sources, 0)};
  }
  /// The same operation on other arguments.
  Quad with(const Arguments<Quad>& x) const {
    return answer != nullptr ? (*answer)(x).at(part) : evaluate(*instruction, x);
  }
};

/// Every operation of a traced run, which uses one core. Node 0 stands for none.
class Tape {
 public:
  /// Sources that have no node yet become inputs.
  std::uint32_t add(Node node, std::span<const Number> sources) {
    constexpr std::size_t most_nodes = 1 << 23;
    if (nodes_.size() > most_nodes) {
      throw Error(formatted("a trace holds {} numbers, and this run has more. Use a smaller size",
                            most_nodes));
    }
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const auto [truth, value, known, reason] = sources[i];
      node.sources.at(i) = known != 0 ? known : push({truth, value});
    }
    return push(node);
  }

  Node& operator[](std::uint32_t index) { return nodes_[index]; }
  const Node& operator[](std::uint32_t index) const { return nodes_[index]; }

 private:
  std::uint32_t push(const Node& node) {
    nodes_.push_back(node);
    return nodes_.size() - 1;
  }

  std::deque<Node> nodes_{1};
};

}  // namespace argand::shadow
