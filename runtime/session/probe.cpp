#include "session/probe.hpp"

#include <algorithm>
#include <future>

#include "base/format.hpp"
#include "base/unavailable.hpp"
#include "check/doubts.hpp"

namespace argand {
namespace {

/// MPC rounds correctly whatever it costs, which at extreme inputs can be hours.
constexpr double mpc_seconds = 5;
/// Two precisions agree if no error measured against them could tell them apart.
constexpr double agreement_ulps = 0.01;

Truth truth_from(const Outcome& outcome, std::string method) {
  const Array& values = outcome.outputs.at(0).array;
  return {values[0], values.residual(0), outcome.digits, std::move(method)};
}

bool agree(const Truth& a, const Truth& b, Precision precision) {
  const Point residual{b.residual.re - a.residual.re, b.residual.im - a.residual.im};
  const PointError error =
      error_of(a.rounded, b.rounded, residual, precision, Measure::per_component);
  return !error.is_mismatch() && error.ulps <= agreement_ulps;
}

Truth truth_by_mpc(MapBuild& source, Precision precision, const Inputs& inputs,
                   const Arguments& arguments, Limits limits) {
  limits.seconds = std::min(limits.seconds, mpc_seconds);
  const auto at_level = [&](std::size_t level) {
    const Outcome outcome = source.exact(precision, level).run({inputs, arguments}, limits);
    return truth_from(outcome,
                      formatted("MPC{}, {} bits", source.exact_uses_arb() ? " and Arb" : "",
                                exact_bits.at(level)));
  };
  const Truth lower = at_level(0);
  Truth higher = at_level(1);
  higher.unsettled = !agree(lower, higher, precision);
  return higher;
}

void add_truth(Probe& result, MapBuild& source, const Inputs& inputs, const Arguments& arguments,
               const Limits& limits) {
  std::string why_not_mpc;
  try {
    result.truth = truth_by_mpc(source, result.precision, inputs, arguments, limits);
    if (result.truth->unsettled) {
      result.notes.push_back(
          formatted("MPC's results at {} and {} bits disagree, so the truth is not known here: the "
                    "sketch magnifies rounding errors too much.",
                    exact_bits[0], exact_bits[1]));
    }
    return;
  } catch (const TimedOut&) {
    why_not_mpc = "it took too long";
  } catch (const Error& error) {
    why_not_mpc = error.what();
  }
  try {
    Opinion& truth = source.truth(result.precision);
    const Outcome outcome = truth.run({inputs, arguments}, limits);
    if (!outcome.observations.doubts.empty())
      throw Error(describe_doubts(outcome.observations.doubts, "point"));
    result.truth = truth_from(outcome, std::string(truth.wide_type()));
    result.notes.push_back(formatted("The truth is not MPC's: {}.", why_not_mpc));
  } catch (const Error& error) {
    result.notes.push_back(formatted("No truth: {}.", error.what()));
  }
}

std::string own_build_note(const MapBuild& build, const Probe& result) {
  const std::string note = "The host is the sketch's own CPU build";
  if (!result.truth) return note + ", so it shares any mistake in the sketch.";
  return note +
         (build.exact_uses_arb() ? ", since the standard library has no complex special functions"
                                 : "") +
         ". The truth is independent.";
}

}  // namespace

std::optional<PointError> Probe::error_of(Point opinion, Measure measure) const {
  if (truth) return argand::error_of(opinion, truth->rounded, truth->residual, precision, measure);
  if (host) return argand::error_of(opinion, *host, {}, precision, measure);
  return std::nullopt;
}

Probe probe(MapBuild& build, MapBuild* truth, Point z, const Arguments& arguments,
            const Limits& limits) {
  const Inputs inputs = list_of({&z, 1}, build.precision());
  const Arguments values = all_arguments(build.sketch(), arguments);
  Probe result{.input = inputs[0], .precision = build.precision()};
  auto host = std::async(std::launch::async, [&] { return &build.host(); });
  result.value = build.value().evaluate(inputs, values, limits)[0];
  add_truth(result, truth != nullptr ? *truth : build, inputs, values, limits);
  try {
    result.host = host.get()->evaluate(inputs, values, limits)[0];
    if (build.host_facts().kind == Opinions::HostKind::own_code)
      result.notes.push_back(own_build_note(build, result));
  } catch (const Unavailable& reason) {
    result.notes.push_back(formatted("No CPU reference: {}.", reason.what()));
  }
  return result;
}

void add_diagnosis(Probe& probe, MapBuild& build, const Arguments& arguments,
                   const Limits& limits) {
  try {
    probe.diagnosis = diagnose_point(build, probe.input, arguments, limits);
  } catch (const Error& error) {
    probe.notes.push_back(formatted("No trace: {}.", error.what()));
  }
}

}  // namespace argand
