#include "check/yardstick.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/format.hpp"
#include "check/allowances.hpp"

namespace argand {
namespace {

/// Any routine moves this far when its input does by one ULP.
constexpr double slight_doubt_ulps = 4;
/// A reference that overflows at an input this much larger has no headroom to ask of a port.
constexpr double headroom = 1.5;
/// Squares and cubes of inputs below this can underflow.
constexpr double tiny_input = 1e-10;
/// As a share of the value.
constexpr double least_jump = 0.01;

// How far from an input its surroundings are probed.
constexpr double near_step_ulps = 0x1p12;
constexpr double far_step = 0x1p-7;

constexpr std::array<std::pair<int, int>, 4> diagonals{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

constexpr double boundless = std::numeric_limits<double>::infinity();

/// One ULP further from zero, or nearer. A zero stays, since its sign picks the side of a cut.
double stepped(double x, int direction, Precision precision) {
  const double moved = x + std::copysign(last_place(x, precision), x) * direction;
  return x == 0 || !std::isfinite(round_to(precision, moved)) ? x : std::copysign(moved, x);
}

/// Another rounding changes nothing where a step is exact, though its operands are not: on or
/// beside an axis, a C library multiplies a cosine, which it always rounds to nearest, by a cosh of
/// exactly 1. The loss shows at a point just far enough from both axes.
Point companion_of(Point z, Precision precision) {
  const double least = std::pow(last_place(1, precision), 0.9);
  const auto lifted = [&](double x) { return std::copysign(std::max(std::abs(x), least), x); };
  return {lifted(z.re), lifted(z.im)};
}

}  // namespace

void count_mark(Tally& tally, const Mark& mark) {
  if (mark.standing == Standing::differs) ++tally.differing;
  if (is_set_aside(mark.standing)) ++tally.set_aside;
  if (mark.standing == Standing::agrees && mark.error.kind == PointError::Kind::finite)
    ++tally.agreeing;
}

double Yardstick::limit() const { return max_ulp_.value_or(usual_limit_ulps); }

std::string Yardstick::describe() const {
  return formatted("{:g} ULP of {}, {}", limit(), type_name(sample_.judged_precision),
                   std::string_view(max_ulp_ ? "wherever the original is that sure of itself"
                                             : "plus what rounding does to the original"));
}

PointError Yardstick::distance(Point value, Point reference) const {
  const Precision precision = sample_.judged_precision;
  return error_of(round_to(precision, value), round_to(precision, reference), {}, precision,
                  Measure::normwise);
}

bool Yardstick::is_within_limit(PointError error) const {
  return !error.is_mismatch() && error.ulps <= limit();
}

Points Yardstick::probe(const Points& points, Probing probing, const Arguments& changed) {
  if (failed_probes_.contains(probing)) return {};
  try {
    return sample_.evaluate(*sample_.reference, points, probing, changed);
  } catch (const Error& error) {
    // A loop that waits for a sum to stop changing never ends when sums round upward.
    failed_probes_.insert(probing);
    notes_.push_back(
        formatted("One probe of the reference's rounding was left out: {}", error.what()));
    return {};
  }
}

void Yardstick::absorb(const Indices& indices, const Points& values, const Points& moved,
                       Precision unit) {
  const double meaningless = 1 / last_place(1, unit) / doubt_margin;
  for (std::size_t k = 0; k < moved.size() && k < values.size(); ++k) {
    const PointError error =
        error_of(round_to(unit, moved[k]), round_to(unit, values[k]), {}, unit, Measure::normwise);
    const bool is_lost = error.is_mismatch() || error.ulps > meaningless;
    Doubt& doubt = doubts_[indices[k]];
    doubt.ulps = std::max(doubt.ulps, is_lost ? boundless : error.ulps);
    doubt.finite_nearby |= is_finite(round_to(sample_.judged_precision, moved[k]));
  }
}

void Yardstick::measure_rounding(const Indices& indices) {
  const Points inputs = pick(sample_.inputs, indices);
  const Points values = pick(sample_.values, indices);
  const Precision precision = sample_.input_precision;
  const Precision own = sample_.own_precision;
  // A float port of a double original loses as many of its own ULP, and that is allowed, unless
  // the user has set a limit.
  const bool is_held_strictly = max_ulp_ && sample_.judged_precision != own;
  const Precision unit = is_held_strictly ? sample_.judged_precision : own;

  Indices with_companion;
  Points companions;
  for (std::size_t k = 0; k < indices.size(); ++k) {
    const Point z = round_to(precision, companion_of(inputs[k], own));
    if (z == inputs[k] || !is_finite(z)) continue;
    with_companion.push_back(indices[k]);
    companions.push_back(z);
  }
  const Points companion_values = probe(companions, Probing::none);
  for (const Probing rounding : {Probing::round_upward, Probing::round_toward_zero}) {
    absorb(indices, values, probe(inputs, rounding), unit);
    absorb(with_companion, companion_values, probe(companions, rounding), unit);
  }
}

void Yardstick::measure_conditioning(const Indices& indices) {
  const Precision precision = sample_.input_precision;
  const bool is_held_strictly = max_ulp_ && sample_.judged_precision != sample_.own_precision;
  if (precision != sample_.judged_precision || is_held_strictly) return;
  const Points inputs = pick(sample_.inputs, indices);
  const Points values = pick(sample_.values, indices);
  for (const auto& [along, across] : diagonals) {
    Points neighbours = inputs;
    for (Point& z : neighbours)
      z = {stepped(z.re, along, precision), stepped(z.im, across, precision)};
    absorb(indices, values, probe(neighbours, Probing::none), precision);
  }
  for (const Parameter& parameter : sample_.parameters) {
    if (parameter.type == ScalarKind::integer || max_ulp_) continue;
    const Point given = round_to(precision, sample_.arguments.at(parameter.name));
    const Point next{stepped(given.re, 1, precision), stepped(given.im, 1, precision)};
    Points moved = probe(inputs, Probing::none, {{parameter.name, next}});
    for (std::size_t k = 0; k < moved.size(); ++k) {
      // A jump means that the parameter picks a case, as in `mode == 1.0`.
      const bool is_small =
          distance_between(moved[k], values[k]) < least_jump * larger_part(values[k]);
      if (!is_small) moved[k] = values[k];
    }
    absorb(indices, values, moved, precision);
  }
}

void Yardstick::measure_surroundings(const Indices& indices) {
  const Precision precision = sample_.judged_precision;
  const double epsilon = last_place(1, precision);
  const Points inputs = pick(sample_.inputs, indices);
  for (const double step : {near_step_ulps * epsilon, far_step}) {
    for (const auto& [along, across] : diagonals) {
      Points moved = inputs;
      for (Point& z : moved) z = {z.re * (1 + along * step), z.im * (1 + across * step)};
      moved = probe(moved, Probing::none);
      for (std::size_t k = 0; k < moved.size(); ++k) {
        Doubt& doubt = doubts_[indices[k]];
        const PointError move = distance(moved[k], sample_.values[indices[k]]);
        doubt.ulps = std::max(doubt.ulps, move.ulps * epsilon / step);
        if (step < far_step && move.size() * epsilon > least_jump)
          doubt.jump = std::max(doubt.jump, move.size());
      }
    }
  }
}

void Yardstick::measure_range(const Indices& indices) {
  Points inputs = pick(sample_.inputs, indices);
  const Points flags = probe(inputs, Probing::range_flags);
  for (std::size_t k = 0; k < flags.size(); ++k) {
    doubts_[indices[k]].left_range = flags[k].re != 0;
    doubts_[indices[k]].underflowed = flags[k].im != 0;
  }
  for (std::size_t k = 0; k < inputs.size(); ++k) {
    const Point larger =
        round_to(sample_.input_precision, Point{inputs[k].re * headroom, inputs[k].im * headroom});
    if (is_finite(larger) && !sample_.is_ordinary(indices[k])) inputs[k] = larger;
  }
  const Points larger_flags = probe(inputs, Probing::range_flags);
  for (std::size_t k = 0; k < larger_flags.size(); ++k)
    doubts_[indices[k]].near_overflow = larger_flags[k].re != 0;
}

void Yardstick::measure(Indices indices) {
  std::erase_if(indices, [&](std::size_t index) { return doubts_[index].is_measured; });
  for (const std::size_t index : indices) doubts_[index].is_measured = true;
  measure_conditioning(indices);
  if (sample_.is_truth) return;
  measure_rounding(indices);
  measure_range(indices);
}

bool Yardstick::is_slight(const Doubt& doubt) const {
  return doubt.ulps <= std::max(slight_doubt_ulps, limit() / slight_doubt_ulps);
}

bool Yardstick::is_at_rim(std::size_t index, Point value) const {
  const Doubt& doubt = doubts_[index];
  const Point z = sample_.inputs[index];
  const double size = larger_part(z);
  const bool is_outermost = with_real_type(sample_.input_precision, [&]<class T>(T) {
    return size > std::numeric_limits<T>::max() / 4 || size < std::numeric_limits<T>::min() * 4;
  });
  return is_outermost || doubt.left_range || doubt.near_overflow ||
         (doubt.underflowed && size < tiny_input && !is_finite(value));
}

Standing Yardstick::standing_of(std::size_t index, Point value, PointError error) const {
  const Doubt& doubt = doubts_[index];
  const bool is_ordinary = sample_.is_ordinary(index);
  if (!is_finite(round_to(sample_.judged_precision, sample_.values[index]))) {
    // A whole region of NaN is the routine's answer, and not an accident.
    return is_ordinary && !doubt.finite_nearby ? Standing::differs : Standing::out_of_range;
  }

  if (!error.is_mismatch() && error.ulps <= limit() + doubt_margin * doubt.ulps) {
    if (!max_ulp_) {
      const bool is_firm = error.ulps <= limit() + most_excused_ulps(sample_.judged_precision);
      return is_firm ? Standing::agrees : Standing::rounding;
    }
    if (!is_slight(doubt)) return Standing::rounding;
  }
  if (is_ordinary ? doubt.left_range && error.is_mismatch() : is_at_rim(index, value))
    return Standing::out_of_range;
  return doubt.ulps == boundless || error.size() <= doubt_margin * doubt.jump ? Standing::rounding
                                                                              : Standing::differs;
}

std::vector<Mark> Yardstick::mark(const Indices& indices, const Points& values) {
  std::vector<Mark> marks(indices.size());
  Indices beyond;
  for (std::size_t k = 0; k < indices.size(); ++k) {
    marks[k].error = distance(values[k], sample_.values[indices[k]]);
    if (!is_within_limit(marks[k].error)) beyond.push_back(indices[k]);
  }
  measure(std::move(beyond));
  for (std::size_t k = 0; k < indices.size(); ++k) {
    if (!is_within_limit(marks[k].error))
      marks[k].standing = standing_of(indices[k], values[k], marks[k].error);
  }
  if (!sample_.is_truth) return marks;

  Indices places = all_indices(marks.size());
  std::erase_if(places, [&](std::size_t k) { return marks[k].standing != Standing::differs; });
  Indices differing;
  for (const std::size_t k : places) differing.push_back(indices[k]);
  measure_surroundings(differing);
  for (const std::size_t k : places)
    marks[k].standing = standing_of(indices[k], values[k], marks[k].error);
  return marks;
}

std::vector<double> Yardstick::tolerances(const Indices& indices) {
  measure(indices);
  std::vector<double> ulps(indices.size(), boundless);
  for (std::size_t k = 0; k < indices.size(); ++k) {
    const std::size_t index = indices[k];
    const Doubt& doubt = doubts_[index];
    const Point value = round_to(sample_.judged_precision, sample_.values[index]);
    // Here even a port that gave no finite value would be excused.
    const bool is_out_of_range =
        sample_.is_ordinary(index) ? doubt.left_range : is_at_rim(index, {boundless, 0});
    if (!is_finite(value)) {
      if (sample_.is_ordinary(index) && !doubt.finite_nearby) ulps[k] = limit();
      continue;
    }
    if (is_out_of_range) continue;
    if (!max_ulp_) {
      ulps[k] = limit() + doubt_margin * doubt.ulps;
    } else if (is_slight(doubt)) {
      ulps[k] = limit();
    }
  }
  return ulps;
}

}  // namespace argand
