#include "workers/shadow/cures.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace argand::shadow {
namespace {

using Onward = std::span<const Node* const>;

/// Whether one of the operations is among the node's operands, or theirs to that depth.
bool comes_from(const Tape& tape, const Node& node, std::string_view names, int depth) {
  return depth != 0 && std::ranges::any_of(node.used(), [&](std::uint32_t index) {
           const Node& source = tape[index];
           return !source.is_input() &&
                  (is_one_of(source.name(), names) || comes_from(tape, source, names, depth - 1));
         });
}

bool leads_to(Onward onward, std::string_view names) {
  return std::ranges::any_of(onward,
                             [&](const Node* each) { return is_one_of(each->name(), names); });
}

bool adds_one(const Tape& tape, const Node& node) {
  return is_sum(node) && std::ranges::any_of(node.used(), [&](std::uint32_t index) {
           return tape[index].is_input() && std::fabs(tape[index].value) == 1;
         });
}

std::string cure_of_cancellation(const Tape& tape, const Node& node) {
  if (adds_one(tape, node) && comes_from(tape, node, "exp ex2", 2))
    return "Write expm1(z) for exp(z) - 1.";
  if (adds_one(tape, node) && comes_from(tape, node, "cos cosh", 1))
    return "Use the half angle: 1 - cos(z) is 2 sin(z/2)^2.";
  if (comes_from(tape, node, "sqrt rsqrt", 3)) {
    return "Use the conjugate form: a - b is (a^2 - b^2) / (a + b), where the root is squared "
           "away and the sum doesn't cancel.";
  }
  if (node.meaning() == ptx::Meaning::fma || comes_from(tape, node, "mul", 2)) {
    return "Two products nearly cancel. For a complex product, accurate_mul(z, w) keeps each "
           "part's digits. Otherwise factor the expression, or compute it in double.";
  }
  return "Rearrange the formula so that the terms cancel on paper, or compute them in double.";
}

std::string cure_of_range(const Tape& tape, Onward onward) {
  const Node& node = *onward.front();
  const bool is_divided = leads_to(onward, "div divide rcp");
  constexpr std::string_view waves = "sin cos sinh cosh";
  if (is_divided && (is_one_of(node.name(), waves) || comes_from(tape, node, waves, 2)))
    return "Write tan(z) for sin(z) / cos(z), and tanh(z) for sinh(z) / cosh(z).";
  if (is_one_of(node.name(), "mul fma add")) {
    if (leads_to(onward, "sqrt rsqrt"))
      return "Write abs(z), cuCabsf or hypot for the root of a norm. They scale first.";
    if (is_divided) return "Write z / w or cuCdivf, which scale, for the textbook division.";
  }
  return "Divide through by the largest term, or work with logarithms.";
}

}  // namespace

std::string cure_for(Loss loss, const Tape& tape, Onward onward) {
  const Node& node = *onward.front();
  switch (loss) {
    case Loss::none: break;
    case Loss::cancellation: return cure_of_cancellation(tape, node);
    case Loss::overflow:
    case Loss::underflow: return cure_of_range(tape, onward);
    case Loss::long_sum:
      return "Use a pairwise sum, as block_sum and CUB do, or keep the total in double.";
    case Loss::recurrence:
      return "Each step passes its error on. Compute each term directly, as with cis or sincospi "
             "for a twiddle, or keep the recurrence in double.";
    case Loss::cut:
      return "Rounding put the argument on the other side of a branch cut. Rewrite it so that the "
             "sign of its small part is exact.";
    case Loss::narrowing:
      if (node.type.is_half())
        return "A half has about three digits. Compute in float, and convert only to store.";
      return "Declare it double, or `real`, and drop any f from a function's name.";
    case Loss::approximation: return "Call the accurate function, with fast math off.";
    case Loss::magnification:
      if (node.name().starts_with("log") &&
          std::ranges::any_of(node.used(), [&](auto index) { return adds_one(tape, tape[index]); }))
        return "Write log1p(z) for log(1 + z).";
      return "The function magnifies the rounding of its argument. Make that smaller first, as "
             "sincospi and log1p allow, or compute it in double.";
  }
  return {};
}

}  // namespace argand::shadow
