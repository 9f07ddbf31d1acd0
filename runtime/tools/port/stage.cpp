#include "tools/port/stage.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/allowances.hpp"
#include "numbers/number_text.hpp"

namespace argand::port {
namespace {

/// A loss that a user would want explained, even if rounding can cause it.
constexpr double gross_ulps = 1024;

constexpr std::size_t arbitrated_inputs = 400;

/// If the port's text gives the original's value on the standard library's functions, the text is
/// faithful, however much the formula magnifies the two libraries' last bits.
void excuse_library(Bench& bench, Yardstick& yardstick, MarkedStage& stage) {
  Indices suspects = stage.with(Standing::differs);
  std::erase_if(suspects, [&](std::size_t index) {
    const PointError error = stage.marks[index].error;
    return error.is_mismatch() || error.ulps <= usual_limit_ulps ||
           (bench.flushes() && !bench.is_ordinary(index));
  });
  if (suspects.empty() || bench.standard_port() == nullptr) return;
  const Points inputs = pick(bench.inputs(), suspects);
  const std::vector<Mark> marks =
      yardstick.mark(suspects, bench.evaluate(*bench.standard_port(), inputs));
  // A limit that the user sets still holds, against the truth.
  const bool has_limit = bench.options().max_ulp.has_value();
  if (has_limit && bench.truth() == nullptr) return;
  const Points truths = has_limit ? bench.evaluate(*bench.truth(), inputs) : Points();
  for (std::size_t k = 0; k < suspects.size(); ++k) {
    const std::size_t index = suspects[k];
    if (marks[k].standing == Standing::differs) continue;
    if (!has_limit || yardstick.is_within_limit(yardstick.distance(stage.values[index], truths[k])))
      stage.marks[index].standing = Standing::library;
  }
}

/// Whoever asks for float gives up double's range along with its digits.
void excuse_narrow_range(Bench& bench, MarkedStage& stage) {
  if (bench.judged_precision() == bench.built_original().precision) return;
  Indices suspects = stage.with(Standing::differs);
  std::erase_if(suspects, [&](std::size_t index) { return bench.is_ordinary(index); });
  const Points flags =
      bench.evaluate(bench.port_on_host(), pick(bench.inputs(), suspects), Probing::range_flags);
  for (std::size_t k = 0; k < suspects.size(); ++k) {
    if (flags[k] != Point{}) stage.marks[suspects[k]].standing = Standing::out_of_range;
  }
}

void inherit_excuses(const Yardstick& yardstick, const MarkedStage& host, MarkedStage& stage) {
  for (const std::size_t index : stage.with(Standing::differs)) {
    const Standing standing = host.marks[index].standing;
    if (!is_set_aside(standing)) continue;
    const PointError gap = yardstick.distance(stage.values[index], host.values[index]);
    if (standing == Standing::out_of_range || yardstick.is_within_limit(gap) ||
        gap.size() <= host.marks[index].error.size()) {
      stage.marks[index].standing = standing;
    }
  }
}

/// FMA, and a step of the original in single precision, look like rounding, since they are. Where
/// their effect is gross or breaks the user's limit, and an experiment removes it, it counts.
void look_again(Bench& bench, Yardstick& yardstick, MarkedStage& stage) {
  const bool has_limit = bench.options().max_ulp.has_value();
  Difference suspects{bench, yardstick, stage.on_gpu, stage.values, {}, true};
  std::size_t ordinary = 0;
  std::size_t gross = 0;
  bool has_mismatch = false;
  for (std::size_t i = 0; i < stage.marks.size(); ++i) {
    const auto [standing, error] = stage.marks[i];
    if (!bench.is_ordinary(i)) continue;
    ++ordinary;
    if (standing != Standing::rounding && standing != Standing::library) continue;
    const bool is_gross = error.size() > gross_ulps;
    gross += is_gross ? 1 : 0;
    has_mismatch |= error.is_mismatch();
    if (is_gross || has_limit) suspects.indices.push_back(i);
  }
  if (suspects.indices.empty() || (!has_limit && !has_mismatch && gross * 100 < ordinary)) return;
  const auto is_cause = [&](Outcome (*experiment)(const Difference&)) {
    try {
      return suspects.is_covered_by(experiment(suspects).mended.size());
    } catch (const Error&) {
      return false;
    }
  };
  if (!is_cause(try_fma) && (gross * 4 < ordinary || !is_cause(try_promoted_original))) return;
  stage.is_strict = true;
  // The same cause is at work at the few inputs that differed already.
  for (const std::size_t index : suspects.indices) stage.marks[index].standing = Standing::differs;
}

std::string arbitration(Bench& bench, const Yardstick& yardstick, const MarkedStage& stage,
                        const Indices& set_aside) {
  if (bench.truth() == nullptr) return "";
  const Indices sample = sample_of(set_aside, arbitrated_inputs);
  const Points truths = bench.evaluate(*bench.truth(), pick(bench.inputs(), sample));
  std::size_t port_wins = 0;
  std::size_t original_wins = 0;
  for (std::size_t k = 0; k < sample.size(); ++k) {
    const double port = yardstick.distance(stage.values[sample[k]], truths[k]).size();
    const double original =
        yardstick.distance(bench.original_values()[sample[k]], truths[k]).size();
    port_wins += port < original ? 1 : 0;
    original_wins += original < port ? 1 : 0;
  }
  return formatted("Of {} of these, the port is nearer the truth at {}, and the original at {}.",
                   sample.size(), port_wins, original_wins);
}

}  // namespace

Indices MarkedStage::with(Standing standing) const {
  Indices indices = all_indices(marks.size());
  std::erase_if(indices, [&](std::size_t index) { return marks[index].standing != standing; });
  return indices;
}

MarkedStage mark_stage(Bench& bench, Yardstick& yardstick, Opinion& port, const MarkedStage* host) {
  MarkedStage stage{port.backend() == Backend::gpu, bench.evaluate(port, bench.inputs())};
  stage.marks = yardstick.mark(all_indices(stage.values.size()), stage.values);
  if (host != nullptr) {
    inherit_excuses(yardstick, *host, stage);
  } else if (!stage.on_gpu) {
    excuse_narrow_range(bench, stage);
    excuse_library(bench, yardstick, stage);
  }
  // A cause that spoils most inputs may push a few of them over the line by itself.
  if (stage.with(Standing::differs).size() * 20 <=
      stage.with(Standing::rounding).size() + stage.with(Standing::library).size()) {
    look_again(bench, yardstick, stage);
  }
  return stage;
}

void summarise(const MarkedStage& stage, PortStage& summary) {
  std::vector<double> errors;
  for (const auto& [standing, error] : stage.marks) {
    if (is_set_aside(standing)) {
      ++summary.set_aside;
      continue;
    }
    summary.differing += standing == Standing::differs ? 1 : 0;
    summary.mismatches += error.is_mismatch() ? 1 : 0;
    if (error.kind == PointError::Kind::finite) errors.push_back(error.ulps);
  }
  summary.status = summary.differing == 0 ? StageStatus::agrees : StageStatus::differs;
  if (errors.empty()) return;
  std::ranges::sort(errors);
  summary.max_ulp = errors.back();
  summary.median_ulp = errors[errors.size() / 2];
}

std::vector<std::string> set_aside_notes(Bench& bench, const Yardstick& yardstick,
                                         const MarkedStage& stage) {
  std::vector<std::string> reasons;
  Indices set_aside;
  for (const auto& [standing, reason] :
       {std::pair{Standing::rounding, "rounding moves the original about as far"},
        {Standing::out_of_range, "a step is at or past the end of the range"},
        {Standing::library, "the formula magnifies the last bits of the library's functions"}}) {
    const Indices indices = stage.with(standing);
    if (!indices.empty()) reasons.push_back(formatted("{} where {}", indices.size(), reason));
    set_aside.insert(set_aside.end(), indices.begin(), indices.end());
  }
  if (set_aside.empty()) return {};
  std::string note = formatted("Inputs set aside: {}.", join(reasons, "; "));
  // The truth is the port's own text, so it can't judge a port that is wrong.
  if (stage.with(Standing::differs).empty()) {
    try {
      const std::string verdict = arbitration(bench, yardstick, stage, set_aside);
      if (!verdict.empty()) note += ' ' + verdict;
    } catch (const Error& error) {
      note += formatted(" The truth could not judge them: {}", error.what());
    }
  }
  return {note};
}

std::size_t plainest_difference(const Bench& bench, const MarkedStage& stage) {
  const Indices indices = stage.with(Standing::differs);
  std::vector<double> sizes;
  for (const std::size_t index : indices) sizes.push_back(stage.marks[index].error.size());
  std::ranges::sort(sizes);
  const double typical = sizes[sizes.size() / 2];
  return *std::ranges::min_element(indices, {}, [&](std::size_t index) {
    const Point z = bench.inputs()[index];
    const double size = std::hypot(z.re, z.im);
    return std::tuple(!bench.is_ordinary(index), stage.marks[index].error.size() < typical / 4,
                      format_complex(z, bench.input_precision()).size(), std::abs(std::log(size)));
  });
}

}  // namespace argand::port
