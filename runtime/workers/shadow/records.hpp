#pragma once

#include <map>

#include "workers/shadow/frame_shadow.hpp"
#include "workers/shadow/ledger.hpp"
#include "workers/shadow/tape.hpp"

namespace argand::shadow {

/// What all cores and launches of a run with shadows share.
struct Records {
  /// Only malloc adds a region during a launch, and then one core runs.
  MemoryShadow& of(const ptx::Region& region) {
    if (region.slot >= regions.size()) regions.resize(region.slot + 1);
    if (!regions[region.slot]) regions[region.slot] = std::make_unique<MemoryShadow>(region.size);
    return *regions[region.slot];
  }

  Ledger ledger;
  std::vector<std::unique_ptr<MemoryShadow>> regions;  ///< By slot.
  std::map<const ptx::Routine*, Answer> answers;
  std::optional<Tape> tape;
};

/// An instruction that is being followed, with the shadows that it sees.
struct Followed {
  const ptx::Step& step;
  FrameShadow& frame;
  Records& records;

  const ptx::Instruction& instruction() const { return *step.instruction; }
  std::uint32_t reason(Doubt::Cause cause) const { return records.ledger.reason(step, cause); }
  /// The reason for a number whose bits this instruction takes apart.
  std::uint32_t mangled() const { return reason(Doubt::Cause::bits); }

  Number source(std::size_t index, unsigned lane, ptx::Type type, unsigned part = 0) const {
    const ptx::Operand operand = instruction().sources[index];
    return number_in(frame.source(operand)[lane], step.get(operand, lane), type, mangled(), part);
  }

  /// A node for this instruction's place in the text.
  Node node(Quad truth, ptx::Type type) const {
    return {.truth = truth,
            .instruction = step.instruction,
            .line = records.ledger.line_of(step),
            .column = static_cast<std::uint16_t>(step.frame->placed(step.instruction)->column),
            .type = type};
  }

  /// What `operation` makes of the sources, in this instruction's type. Its node has no value yet.
  Number computed(const ptx::Instruction& operation, std::span<const Number> sources) const {
    Arguments<Quad> x{};
    Number result;
    for (std::size_t i = 0; i < sources.size(); ++i) {
      x.at(i) = sources[i].truth;
      result.reason = std::max(result.reason, sources[i].reason);
    }
    if (result.reason != 0) return result;
    result.truth = evaluate(operation, x);
    if (!records.tape) return result;
    Node own = node(result.truth, instruction().options.type);
    own.instruction = &operation;
    result.node = records.tape->add(own, sources);
    return result;
  }
};

}  // namespace argand::shadow
