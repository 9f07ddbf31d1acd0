#include "check/verdict.hpp"

#include <array>

#include "base/format.hpp"

namespace argand {

std::string_view ruling_name(Ruling ruling) {
  constexpr std::array names{"pass", "inconclusive", "fail"};
  return names.at(static_cast<std::size_t>(ruling));
}

Verdict decide(const Tally& tally, Coverage coverage, std::string_view against) {
  const bool is_sample = coverage == Coverage::sample;
  if (tally.differing != 0) return {Ruling::fail, tally.flaw, {}, tally.differing, tally.judged()};
  if (tally.judged() == 0) {
    return {
        Ruling::inconclusive,
        formatted("nothing could be compared, since neither it nor {} has a finite value", against),
        is_sample ? "Choose a view or parameters where the function is finite."
                  : "Choose inputs or parameters for which the result is finite."};
  }
  if (tally.set_aside > (is_sample ? tally.agreeing : 0)) {
    return {
        Ruling::inconclusive,
        formatted("{} of {} values were set aside, because rounding alone can move {} as far "
                  "as they differ",
                  tally.set_aside, tally.judged(), against),
        is_sample
            ? "Use double precision, or a view or parameters where the function is less sensitive."
            : "Compute the reference in double, or use double precision or a smaller size."};
  }
  std::string reason = tally.agreeing == 1
                           ? formatted("its value agrees with {}", against)
                           : formatted("{} values agree with {}", tally.agreeing, against);
  if (tally.set_aside != 0)
    reason += formatted(", and {} too sensitive to judge were set aside", tally.set_aside);
  return {Ruling::pass, reason};
}

}  // namespace argand
