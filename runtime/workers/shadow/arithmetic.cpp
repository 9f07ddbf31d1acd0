#include "workers/shadow/arithmetic.hpp"

#include "workers/shadow/warp_arithmetic.hpp"

namespace argand::shadow {
namespace {

void give_results(const Followed& now, auto number_for) {
  const ptx::Instruction& instruction = now.instruction();
  for (const unsigned lane : ptx::EachLane{now.step.lanes & ~compute_together(now)}) {
    now.frame.result(instruction.results[0])
        .set(lane, cells_of_parts(instruction.options.type,
                                  [&](unsigned part) { return number_for(lane, part); }));
  }
}

/// An integer has no shadow, so one that the truth would make otherwise is like a branch.
void follow_to_integer(const Followed& now, Courses& courses) {
  const ptx::Instruction& instruction = now.instruction();
  const ptx::Rounding rounding = instruction.options.rounding;
  for (const unsigned lane : ptx::EachLane{now.step.lanes & doubtful_integers(now)}) {
    const Number number = now.source(0, lane, instruction.options.from);
    if (number.reason != 0) {
      courses.goes_astray(*now.step.warp, lane, number.reason);
    } else if (whole_number(number.truth, rounding) != whole_number(number.value, rounding) &&
               !(std::isnan(number.value) && std::isnan(number.truth))) {
      courses.goes_astray(*now.step.warp, lane, now.reason(Doubt::Cause::branch));
    }
  }
  now.frame.clear(instruction.results, now.step.lanes);
}

}  // namespace

void follow_arithmetic(const Followed& now) {
  const std::size_t count = now.instruction().sources.size();
  give_results(now, [&](unsigned lane, unsigned part) {
    std::array<Number, 3> sources;
    for (std::size_t i = 0; i < count; ++i)
      sources.at(i) = now.source(i, lane, now.instruction().options.type, part);
    return now.computed(now.instruction(), std::span(sources).first(count));
  });
}

void follow_conversion(const Followed& now, Courses& courses) {
  const ptx::Options& options = now.instruction().options;
  if (!options.type.is_float()) return follow_to_integer(now, courses);
  give_results(now, [&](unsigned lane, unsigned part) {
    // For a pair of halves, the upper one comes first.
    return now.computed(now.instruction(),
                        std::array{now.source(options.type.count - 1 - part, lane, options.from,
                                              options.mode == ptx::from_upper_half ? 1 : 0)});
  });
}

void follow_comparison(const Followed& now, Courses& courses) {
  const ptx::Instruction& instruction = now.instruction();
  const ptx::Type type = instruction.sources[0].width == ptx::Width::wide ? ptx::f64 : ptx::f32;
  const auto is_near = [](const Number& x) {
    return std::fabs(x.value - x.truth) <= std::fabs(x.truth) / 1024;
  };
  for (const unsigned lane : ptx::EachLane{now.step.lanes & doubtful_comparisons(now)}) {
    const Number a = now.source(0, lane, type);
    const Number b = now.source(1, lane, type);
    std::uint32_t reason = std::max(a.reason, b.reason);
    if (reason == 0) {
      if (passes(instruction.meaning, a.value, b.value) ==
          passes(instruction.meaning, a.truth, b.truth))
        continue;
      // At a near tie, a library only picks between two ways to the same value.
      if (instruction.is_in_library && is_near(a) && is_near(b)) continue;
      reason = now.reason(Doubt::Cause::branch);
    }
    courses.goes_astray(*now.step.warp, lane, reason);
  }
}

void record_values(const Followed& now) {
  const ptx::Type type = now.instruction().options.type;
  const ptx::Operand target = now.instruction().results[0];
  const RegisterShadow& results = now.frame.source(target);
  for (const unsigned lane : ptx::EachLane{now.step.lanes & results.shadowed()}) {
    for (unsigned part = 0; part < type.count; ++part) {
      const Number number =
          number_in(results[lane], now.step.get(target, lane), type, now.mangled(), part);
      if (number.reason == 0) (*now.records.tape)[number.node].value = number.value;
    }
  }
}

}  // namespace argand::shadow
