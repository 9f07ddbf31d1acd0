#include "check/buffer_yardstick.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "check/allowances.hpp"
#include "check/nudging.hpp"
#include "execute/half_buffers.hpp"
#include "numbers/median.hpp"

namespace argand {
namespace {

/// A fine nudge keeps even a sensitive formula linear. A coarse one, 0.4% in float, makes each step
/// of a long sum round afresh.
constexpr double fine_ulps = 0x1p7;
constexpr double coarse_ulps = 0x1p15;
/// From the one to the other, rounding noise grows by no more than this, the root of their ratio.
/// Whatever is smooth grows by more, and so does a mistake.
constexpr double most_noise_growth = 16;
constexpr int first_nudges = 4;
constexpr int further_nudges = 12;
/// Further nudges sharpen an estimate, but never by this much.
constexpr double hopeless_excess = 16;

/// The kernel's own rounding is excused up to what this change of the inputs would do. Beyond it,
/// the kernel is unstable.
constexpr double most_backward_ulps = 0x1p13;
/// A transform spreads its largest elements' rounding over all the others.
constexpr double most_spread_ulps = 256;

/// A half has too few digits for those limits. It is allowed this many of its own last places,
constexpr double half_limit_ulps = 2;
/// and for noise, up to this many of the largest element's.
constexpr double most_half_spread_ulps = 4;

/// Times what the fine nudges do to the reference.
constexpr double unstable_margin = 4;

/// Of each output. More would take gigabytes, so the rest are set aside.
constexpr std::size_t most_suspects = 1 << 21;

constexpr double no_bound = std::numeric_limits<double>::infinity();

/// Standard deviations. Among many elements, a few always fall far out.
double noise_margin(std::size_t elements) {
  return 6 + 2 * std::log10(static_cast<double>(elements));
}

/// Infinite for a mismatch.
double apart(Point a, Point b) {
  if (is_finite(a) && is_finite(b)) return distance_between(a, b);
  return error_of(a, b, {}, Precision::float64, Measure::normwise).size();
}

}  // namespace

BufferYardstick::BufferYardstick(Opinion& value, Opinion& reference, const Job& job,
                                 std::span<const Output> outputs, Limits limits,
                                 YardstickSetting setting)
    : value_(value),
      reference_(reference),
      job_(job),
      limits_(std::move(limits)),
      setting_(setting),
      largest_by_call_(setting.calls) {
  for (const Output& output : outputs) {
    Trial& trial = trials_.emplace_back(Trial{output, output.reference(setting.role)});
    if (!output.error) continue;
    const std::vector<float>& ulps = output.error->ulps;
    for (std::size_t i = 0; i < ulps.size(); ++i) {
      if (ulps[i] > usual_limit_ulps && trial.suspects.size() == most_suspects) {
        ++trial.unprobed;
      } else if (ulps[i] > usual_limit_ulps) {
        trial.suspects.push_back({i});
      }
    }
    trial.coarse_place = last_place(largest_of(*trial.wanted), output.value.precision());
    if (job.plan.is_half(output.name))
      trial.half_place = last_place_of_half(largest_of(*trial.wanted));
    for (std::size_t i = 0;
         setting.calls != 0 && !output.value.type.is_integer() && i < ulps.size(); ++i) {
      double& largest = largest_by_call_[i / (ulps.size() / setting.calls)];
      if (const Point z = (*trial.wanted)[i]; is_finite(z))
        largest = std::max(largest, larger_part(z));
    }
  }
}

std::optional<Outcome> BufferYardstick::attempt(Opinion& opinion, const Job& job) const {
  try {
    return opinion.run(job, limits_);
  } catch (const Error&) {
    // With fewer probes there is less room, so leaving one out never passes more.
    return std::nullopt;
  }
}

void BufferYardstick::nudge(int times, double ulps) {
  for (int count = 0; count < times; ++count) {
    Job job = job_;
    const bool has_moved =
        nudge_plan(job.plan, ulps, value_.precision(), ++nudges_, setting_.calls != 0);
    const std::optional<Outcome> references = has_moved ? attempt(reference_, job) : std::nullopt;
    if (!references) return;
    const std::optional<Outcome> values = value_.prints() ? std::nullopt : attempt(value_, job);
    for (Trial& trial : trials_) {
      const Output& output = trial.output;
      const Array* reference = references->output(output.name);
      const Array* value = values ? values->output(output.name) : nullptr;
      for (Suspect& suspect : trial.suspects) {
        if (reference == nullptr) break;
        const std::size_t i = suspect.index;
        const Point before = (*trial.wanted)[i];

        const double move = apart((*reference)[i], before);
        suspect.largest_move = std::max(suspect.largest_move, move);
        const Point error = value != nullptr ? (*value)[i] - (*reference)[i] : Point{};
        if (!std::isfinite(move) || !is_finite(error)) continue;
        suspect.errors.add(error);
        suspect.moves.add((*reference)[i] - before);
      }
    }
  }
}

void BufferYardstick::keep_fine_figures() {
  for (Trial& trial : trials_) {
    for (Suspect& suspect : trial.suspects) {
      suspect.fine_move = std::exchange(suspect.moves, {}).root_mean_square();
      suspect.fine_noise = std::exchange(suspect.errors, {}).deviation();
    }
  }
}

void BufferYardstick::round_both_ways() {
  Job job = job_;
  job.probing = Probing::round_upward;
  const std::optional<Outcome> up = attempt(reference_, job);
  job.probing = Probing::round_downward;
  const std::optional<Outcome> down = up ? attempt(reference_, job) : std::nullopt;
  for (Trial& trial : trials_) {
    const Array* above = down ? up->output(trial.output.name) : nullptr;
    const Array* below = down ? down->output(trial.output.name) : nullptr;
    if (above == nullptr || below == nullptr || trial.suspects.empty()) continue;
    std::vector<double> all;
    for (Suspect& suspect : trial.suspects) {
      const Point nearest = (*trial.wanted)[suspect.index];
      const Point high = (*above)[suspect.index];
      const Point low = (*below)[suspect.index];
      // A long sum drifts far either way, but the drifts cancel, and what is left is as large as
      // its real error. That is one sample, too few where there were no nudges to go by.
      suspect.rounding = suspect.largest_move > 0
                             ? apart({high.re / 2 + low.re / 2, high.im / 2 + low.im / 2}, nearest)
                             : std::max(apart(high, nearest), apart(low, nearest));
      all.push_back(suspect.rounding);
    }
    trial.usual_rounding = median_of(std::move(all));
  }
}

BufferYardstick::Room BufferYardstick::room_of(const Trial& trial, const Suspect& suspect) const {
  const Output& output = trial.output;
  const Precision precision = output.value.precision();
  const Point value = output.value[suspect.index];
  const Point reference = (*trial.wanted)[suspect.index];
  const double coarse_place =
      setting_.calls == 0
          ? trial.coarse_place
          : last_place(largest_by_call_[suspect.index / (output.value.size() / setting_.calls)],
                       precision);
  Room room{apart(value, reference)};
  if (output.value.type.is_integer()) {
    room.error = static_cast<double>(std::abs(exact_integer(output.value, suspect.index) -
                                              exact_integer(*trial.wanted, suspect.index)));
  } else if (std::isfinite(room.error)) {
    const double own_place = last_place(larger_part(reference), precision);
    const double per_ulp = suspect.fine_move / fine_ulps;
    // A routine may give the parts of one complex number apart, and they share their rounding.
    const double least_noise = setting_.calls != 0 ? coarse_place : own_place;
    double noise =
        std::max(suspect.fine_noise,
                 std::min(suspect.errors.deviation(),
                          most_noise_growth * std::max(suspect.fine_noise, least_noise)));
    // No nudge reaches a value that is made from an index, but against the kernel's own truth an
    // error can only be rounding.
    if (setting_.is_own_truth && suspect.largest_move > 0) noise = std::max(noise, room.error);
    double for_noise =
        std::min(noise_margin(output.value.size()) * (per_ulp + noise),
                 std::max(most_backward_ulps * per_ulp, most_spread_ulps * coarse_place));
    // A reference that moves as far for any nudge is chaotic or jumps, and so excuses little.
    const double most_excused = most_excused_ulps(precision) * coarse_place;
    if (suspect.moves.root_mean_square() <= most_noise_growth * suspect.fine_move)
      for_noise = std::min(for_noise, most_excused);
    room.allowed = usual_limit_ulps * own_place +
                   std::max(for_noise, std::min(doubt_margin * suspect.rounding, most_excused));
    if (trial.half_place != 0) {
      const double seen = setting_.is_own_truth
                              ? room.error
                              : noise_margin(output.value.size()) * suspect.errors.deviation();
      room.allowed += half_limit_ulps * last_place_of_half(larger_part(reference)) +
                      std::min(seen, most_half_spread_ulps * trial.half_place);
    }
  }
  // Where a comparison decides the result, as in an escape time, a last bit can make it jump.
  const bool is_steady =
      distance_between(suspect.errors.mean(), value - reference) < room.error / 2;
  const bool may_be_jump = !is_steady && room.error <= suspect.largest_move;
  // With no input to nudge, the kernel's own rounding can't be told from a slight mistake.
  const bool is_unprobed = setting_.calls == 0 && suspect.largest_move == 0 &&
                           !output.value.type.is_integer() &&
                           room.error <= most_excused_ulps(precision) * coarse_place;
  // A port is as unstable as its original, and is not to blame where that is.
  const bool is_unstable = setting_.calls != 0 && room.error <= unstable_margin * suspect.fine_move;
  room.is_in_doubt =
      may_be_jump || is_unprobed || is_unstable ||
      room.error <=
          doubt_margin * std::max(suspect.rounding, setting_.calls == 0 ? trial.usual_rounding : 0);
  return room;
}

double BufferYardstick::worst_excess() const {
  double worst = 0;
  for (const Trial& trial : trials_) {
    for (const Suspect& suspect : trial.suspects) {
      const Room room = room_of(trial, suspect);
      worst = std::max(worst, room.allowed > 0 ? room.error / room.allowed : no_bound);
    }
  }
  return worst;
}

std::vector<Tally> BufferYardstick::tally() {
  if (worst_excess() > 1) nudge(first_nudges, fine_ulps);
  keep_fine_figures();
  if (worst_excess() > 1) nudge(first_nudges, coarse_ulps);
  if (worst_excess() > 1 && setting_.role == Role::host) round_both_ways();
  if (const double excess = worst_excess(); excess > 1 && excess < hopeless_excess)
    nudge(further_nudges, coarse_ulps);

  std::vector<Tally> tallies;
  for (Trial& trial : trials_) {
    const Output& output = trial.output;
    Tally& tally = tallies.emplace_back();
    double& widest = widest_.emplace_back();
    if (!output.error) continue;
    tally.agreeing =
        output.error->summary.measured + output.error->summary.mismatches - trial.unprobed;
    tally.set_aside = trial.unprobed;
    Room worst;
    for (const Suspect& suspect : trial.suspects) {
      const Room room = room_of(trial, suspect);
      if (room.error <= room.allowed) {
        widest = std::max(widest, room.allowed);
        continue;
      }
      trial.excesses.push_back({suspect.index, room.is_in_doubt});
      --tally.agreeing;
      ++(room.is_in_doubt ? tally.set_aside : tally.differing);
      if (room.is_in_doubt || room.error <= worst.error) continue;
      worst = room;
      tally.example = suspect.index;
    }
    if (!tally.example) continue;
    const std::size_t index = *tally.example;
    tally.flaw =
        formatted("{} is {}, not {}", output.element_name(index),
                  format_element(output.value, index), format_element(*trial.wanted, index));
    if (worst.allowed > 0)
      tally.flaw +=
          formatted(": {:.3g} apart, where rounding explains {:.3g}", worst.error, worst.allowed);
  }
  return tallies;
}

}  // namespace argand
