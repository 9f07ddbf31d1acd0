#include "workers/shadow/warp_arithmetic.hpp"

namespace argand::shadow {
namespace {

Truths values_in(const ptx::Step& step, ptx::Operand source) {
  return source.width == ptx::Width::wide ? widened(step.at<double>(source))
                                          : widened(step.at<float>(source));
}

/// The truths of a source that is a float or a double, in the lanes that are plain or simple.
class SourceTruths {
 public:
  SourceTruths(const Followed& now, std::size_t index) {
    if (index >= now.instruction().sources.size()) return;
    const ptx::Operand source = now.instruction().sources[index];
    const RegisterShadow& shadow = now.frame.source(source);
    if ((now.step.lanes & ~shadow.simple()) == 0) {
      truths_ = &shadow.truths();
      return;
    }
    // Made in place, since a copy would take as long again.
    Truths& mixed = *new (&mixed_) Truths(values_in(now.step, source));
    if (shadow.simple() != 0) copy_lanes(shadow.truths(), shadow.simple(), mixed);
  }
  SourceTruths(const SourceTruths&) = delete;
  SourceTruths& operator=(const SourceTruths&) = delete;

  const Truths& operator*() const { return *truths_; }

 private:
  Truths mixed_;
  const Truths* truths_ = &mixed_;
};

ptx::Mask plain_or_simple(const Followed& now) {
  ptx::Mask lanes = ptx::has_avx2() ? now.step.lanes : 0;
  for (const ptx::Operand source : now.instruction().sources)
    lanes &= ~now.frame.source(source).others();
  return lanes;
}

Truths result_of(const Followed& now, ptx::Mask lanes) {
  const SourceTruths a(now, 0);
  const SourceTruths b(now, 1);
  const SourceTruths c(now, 2);
  const std::uint8_t mode = now.instruction().options.mode;
  using ptx::Meaning;
  switch (now.instruction().meaning) {
    case Meaning::add: return *a + *b;
    case Meaning::sub: return *a - *b;
    case Meaning::mul: return *a * *b;
    case Meaning::fma:
      return multiply_add(*a, *b, *c, (mode & ptx::negated_product) != 0,
                          (mode & ptx::negated_addend) != 0);
    case Meaning::div: return *a / *b;
    case Meaning::rcp: return each_lane({1}) / *a;
    case Meaning::sqrt: return sqrt(*a);
    case Meaning::rsqrt: return each_lane({1}) / sqrt(*a);
    case Meaning::sin: return sin(only(lanes, *a));
    case Meaning::cos: return cos(only(lanes, *a));
    case Meaning::ex2: return exp2(only(lanes, *a));
    case Meaning::lg2: return log2(only(lanes, *a));
    case Meaning::tanh: return tanh(only(lanes, *a));
    case Meaning::abs: return fabs(*a);
    case Meaning::neg: return -*a;
    case Meaning::copysign: return copysign(*b, *a);
    case Meaning::min: return fmin(*a, *b);
    case Meaning::max: return fmax(*a, *b);
    case Meaning::saturate: return fmin(fmax(*a, each_lane({0})), each_lane({1}));
    default:
      return mode == ptx::to_whole ? whole_numbers(*a, now.instruction().options.rounding) : *a;
  }
}

/// Those of `lanes` whose results can stand.
ptx::Mask trusted(const Followed& now, ptx::Mask lanes, const Truths& results) {
  ptx::Mask good = ordinary_lanes(results);
  if ((lanes & ~good) == 0 || now.instruction().meaning > ptx::Meaning::neg) return lanes & good;
  // Up to `neg`, NaN gives NaN in any precision. An orbit that has overflowed is full of them.
  for (std::size_t i = 0; i < now.instruction().sources.size(); ++i)
    good |= nan_lanes(*SourceTruths(now, i));
  return lanes & good;
}

ptx::Mask give(const Followed& now, ptx::Mask lanes, const Truths& truths) {
  lanes = trusted(now, lanes, truths);
  if (lanes != 0)
    copy_lanes(truths, lanes, now.frame.result(now.instruction().results[0]).make_simple(lanes));
  return lanes;
}

ptx::Mask convert_integers(const Followed& now, ptx::Mask lanes) {
  const ptx::Type from = now.instruction().options.from;
  const ptx::Operand source = now.instruction().sources[0];
  if (from.bits != 32 || source.width != ptx::Width::word) return 0;
  return give(now, lanes & ~now.frame.source(source).shadowed(),
              from.is_signed() ? widened(now.step.at<int>(source))
                               : widened(now.step.at<unsigned>(source)));
}

}  // namespace

[[gnu::flatten]] ptx::Mask compute_together(const Followed& now) {
  const ptx::Options& options = now.instruction().options;
  const ptx::Mask lanes = plain_or_simple(now);
  if (lanes == 0 || now.records.tape || options.type.is_half()) return 0;
  if (now.instruction().meaning == ptx::Meaning::convert) {
    if (options.from.is_half() || options.saturates) return 0;
    if (!options.from.is_float()) return convert_integers(now, lanes);
  }
  const ptx::Operand target = now.instruction().results[0];
  if (lanes != ptx::all_lanes || std::ranges::count(now.instruction().sources, target) != 0)
    return give(now, lanes, result_of(now, lanes));
  // Nothing in the target is still needed, so the result is made there.
  return trusted(now, lanes,
                 *new (&now.frame.result(target).make_simple(lanes)) Truths(result_of(now, lanes)));
}

ptx::Mask doubtful_comparisons(const Followed& now) {
  const ptx::Operands& sources = now.instruction().sources;
  const ptx::Mask shadowed = now.frame.shadowed(sources);
  const ptx::Mask lanes = shadowed & plain_or_simple(now);
  if (lanes == 0) return shadowed;
  const SourceTruths a(now, 0);
  const SourceTruths b(now, 1);
  const Truths x = values_in(now.step, sources[0]);
  const Truths y = values_in(now.step, sources[1]);
  const ptx::Mask alike = (clearly_less(x, y) & clearly_less(*a, *b)) |
                          (clearly_less(y, x) & clearly_less(*b, *a)) |
                          (equal_lanes(x, y) & equal_lanes(*a, *b));
  return shadowed & ~(lanes & alike);
}

ptx::Mask doubtful_integers(const Followed& now) {
  const ptx::Options& options = now.instruction().options;
  const ptx::Operand source = now.instruction().sources[0];
  const RegisterShadow& shadow = now.frame.source(source);
  const ptx::Mask lanes = shadow.simple() & plain_or_simple(now);
  if (lanes == 0 || options.from.is_half()) return shadow.shadowed();
  const ptx::Mask alike = equal_lanes(whole_numbers(values_in(now.step, source), options.rounding),
                                      whole_numbers(shadow.truths(), options.rounding));
  return shadow.shadowed() & ~(lanes & alike);
}

}  // namespace argand::shadow
