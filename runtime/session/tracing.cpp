#include "session/tracing.hpp"

#include <charconv>
#include <cmath>

#include "base/format.hpp"
#include "check/doubts.hpp"
#include "check/nudging.hpp"
#include "execute/half_buffers.hpp"

namespace argand {
namespace {

/// Large enough to survive the rounding of an input, and small enough to stay linear.
constexpr double nudge_ulps = 16;
constexpr int nudges = 2;

Diagnosis run_trace(Build& build, Job job, int buffer, std::size_t element, const Limits& limits) {
  job.watch = {.traced_buffer = buffer, .traced_element = element};
  const Observations seen = build.shadow().run(job, limits).observations;
  Diagnosis diagnosis{seen.trace};
  diagnosis.precision = build.precision();
  diagnosis.doubts = describe_doubts(seen.doubts, "value");
  const auto place = [&](const std::string& file, Position& position) {
    if (file == build.sketch().file) position = build.own_position(position);
  };
  for (TraceStep& step : diagnosis.steps) place(step.file, step.position);
  place(diagnosis.culprit.file, diagnosis.culprit.position);
  return diagnosis;
}

/// Raises the conditioning to what one nudged truth shows.
void absorb(Diagnosis& diagnosis, const Array& moved, std::size_t index, double ulps) {
  const PointError move = error_of(diagnosis.truth, moved[index], moved.residual(index),
                                   diagnosis.precision, Measure::normwise);
  if (!moved.is_known(index) || move.kind != PointError::Kind::finite || move.ulps == 0) return;
  // Beside a zero, the nudged truth is far larger than the truth, and so are its last places.
  const double size = distance_between(diagnosis.truth, {});
  const double growth = size > 0 ? std::max(distance_between(moved[index], {}) / size, 1.0) : 1;
  diagnosis.conditioning_digits = std::clamp(std::log10(move.ulps * growth / ulps),
                                             diagnosis.conditioning_digits, diagnosis.all_digits);
}

/// The element that is furthest from its truth, and how far in last places of the largest.
std::pair<double, std::size_t> worst_of(const Output& output) {
  const double unit = last_place(largest_of(*output.truth), output.value.precision());
  std::pair<double, std::size_t> worst{-1, 0};
  for (std::size_t i = 0; i < output.value.size(); ++i) {
    if (!output.truth->is_known(i)) continue;
    const Point value = output.value[i];
    const Point truth = (*output.truth)[i];
    const double error = is_finite(truth) ? distance_between(value, truth) / unit : 0;
    worst = std::max(worst, {std::isnan(error) ? HUGE_VAL : error, i});
  }
  return worst;
}

}  // namespace

std::string_view loss_name(Loss loss) {
  constexpr std::array names{"none",          "cancellation", "overflow",   "underflow",
                             "long sum",      "recurrence",   "branch cut", "narrowing",
                             "approximation", "magnification"};
  return names.at(static_cast<std::size_t>(loss));
}

bool Diagnosis::is_ill_conditioned() const {
  return conditioning_digits >= 1 && all_digits - digits <= conditioning_digits + 1;
}

std::string Diagnosis::finding() const {
  if (std::isnan(digits)) return "There is no trace: " + doubts + ".";
  if (!has_culprit()) return "No more is lost than ordinary rounding.";
  constexpr std::array ways{"",
                            "to a cancellation in",
                            "to an overflow in",
                            "to an underflow in",
                            "over the many steps of",
                            "in a recurrence, at",
                            "on the wrong side of the branch cut of",
                            "to a narrower type, at",
                            "to the approximation of",
                            "as rounding is magnified by"};
  return formatted("{:.1f} digits are lost {} this {}.", culprit.digits_lost,
                   ways.at(static_cast<std::size_t>(culprit.loss)), culprit.operation);
}

std::string Diagnosis::advice() const {
  if (!has_culprit()) return {};
  if (!is_ill_conditioned()) return "The formula is to blame, not the problem. " + culprit.cure;
  return formatted(
      "The problem is badly conditioned here: a last place of the input moves {:.1f} digits of "
      "the truth. If the input is itself rounded, no formula helps. If it is exact: {}",
      conditioning_digits, culprit.cure);
}

TraceTarget parse_trace_target(std::string_view text) {
  const std::size_t bracket = text.find('[');
  TraceTarget target{std::string(text.substr(0, bracket))};
  if (bracket == std::string_view::npos) return target;
  const auto [end, failure] = std::from_chars(text.data() + bracket + 1, text.data() + text.size(),
                                              target.element.emplace());
  if (failure != std::errc() || std::string_view(end, text.data() + text.size()) != "]")
    throw Error("give an output, with one index if you like, such as y or y[12]");
  return target;
}

Diagnosis diagnose_point(Build& map, Point z, const Arguments& arguments, const Limits& limits) {
  const Precision precision = map.precision();
  const Arguments values = all_arguments(map.sketch(), arguments);
  z = round_to(precision, z);
  Diagnosis diagnosis = run_trace(map, {list_of({&z, 1}, precision), values}, 0, 0, limits);
  diagnosis.subject = "f";
  if (!diagnosis.has_culprit()) return diagnosis;
  const double step = nudge_ulps * last_place(1, precision);
  const std::array near{Point{z.re * (1 + step), z.im}, Point{z.re, z.im * (1 + step)}};
  const Array moved = map.shadow().evaluate(list_of(near, precision), values, limits);
  for (std::size_t i = 0; i < near.size(); ++i) absorb(diagnosis, moved, i, nudge_ulps);
  return diagnosis;
}

Diagnosis diagnose_element(Build& kernels, const Job& job, std::span<const Output> outputs,
                           const TraceTarget& target, const Limits& limits) {
  const Output* chosen = nullptr;
  std::pair<double, std::size_t> worst;
  for (const Output& output : outputs) {
    if (output.value.type.is_integer() || (!target.output.empty() && output.name != target.output))
      continue;
    // With no truth, the trace itself meets the reason and gives it.
    const auto own = output.truth ? worst_of(output) : std::pair<double, std::size_t>();
    if (chosen == nullptr || own.first > worst.first)
      std::tie(chosen, worst) = std::pair(&output, own);
  }
  if (chosen == nullptr)
    throw Error(formatted("there is no real or complex output {}to trace",
                          target.output.empty() ? "" : target.output + " "));
  const std::size_t element = target.element.value_or(worst.second);
  if (element >= chosen->value.size())
    throw Error(formatted("{} has {} elements, so there is no element {} to trace", chosen->name,
                          chosen->value.size(), element));
  const auto buffer = std::ranges::find(job.plan.buffers, chosen->name, &NamedArray::name);
  Diagnosis diagnosis =
      run_trace(kernels, job, static_cast<int>(buffer - job.plan.buffers.begin()), element, limits);
  diagnosis.subject = chosen->element_name(element);
  // A half would round a smaller nudge away.
  const double ulps = job.plan.half_buffers.empty()
                          ? nudge_ulps
                          : 4 * last_place_of_half(1) / last_place(1, kernels.precision());
  for (int round = 1; round <= nudges && diagnosis.has_culprit(); ++round) {
    Job moved = job;
    if (!nudge_plan(moved.plan, 2 * ulps, kernels.precision(), round)) break;
    absorb(diagnosis, *kernels.shadow().run(moved, limits).output(chosen->name), element, ulps);
  }
  return diagnosis;
}

}  // namespace argand
