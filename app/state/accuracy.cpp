#include "state/accuracy.hpp"

#include <cctype>
#include <cmath>

#include "base/format.hpp"

namespace argand {
namespace {

std::string words_for(const LiveVerdict& verdict, Precision precision, bool is_map) {
  // With fewer, a colour can change.
  constexpr int fewest_digits = 3;

  if (verdict.ruling == Ruling::inconclusive) return "Inconclusive";
  if (verdict.ruling == Ruling::pass) {
    const double ulps = is_map ? verdict.errors.max_ulp : verdict.errors.max_scaled_ulp;
    const double digits = std::floor(-std::log10(std::max(ulps, 0.5) * last_place(1, precision)));
    if (verdict.errors.mismatches != 0 || digits < fewest_digits) return "Within rounding";
    return formatted("{} to {} digits", verdict.against_truth ? "Right" : "Agrees", digits);
  }
  const std::size_t off = verdict.differing;
  const std::size_t percent = 100 * off / verdict.judged;
  const std::string_view unit = is_map ? "point" : "value";
  return formatted("{} at {}", verdict.against_truth ? "Off" : "Differs",
                   percent >= 1 && off > 1 ? formatted("{}% of {}s", percent, unit)
                                           : formatted("{} {}{}", off, unit, off == 1 ? "" : "s"));
}

}  // namespace

Accuracy accuracy_of(const LiveVerdict& verdict, Precision precision, bool is_map) {
  std::string sentence = verdict.text();
  sentence[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(sentence[0])));
  return {verdict.ruling, words_for(verdict, precision, is_map), sentence};
}

Accuracy accuracy_of(const LiveSketch& live) {
  if (live.problem() || !live.build()) return {};
  if (const std::optional<LiveVerdict> verdict = live.verdict())
    return accuracy_of(*verdict, live.build()->precision(), !live.has_kernels());
  if (live.animation.is_playing()) return {{}, "Not checked", "Pause the animation for a verdict."};
  return {
      {}, "Checking…", "Argand computes the result again in another way, and compares the two."};
}

}  // namespace argand
