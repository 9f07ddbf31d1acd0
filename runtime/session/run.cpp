#include "session/run.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/unavailable.hpp"
#include "check/between_pixels.hpp"
#include "check/doubts.hpp"
#include "check/units.hpp"
#include "session/kernel_opinion.hpp"

namespace argand {
namespace {

/// How long the checks on the CPU may take, after a run on a GPU.
constexpr double inspection_seconds = 2;

std::string leeway_note(const Observations& seen) {
  std::vector<std::string> reasons;
  if (seen.ran_approximations) reasons.emplace_back("uses the hardware's approximate instructions");
  if (seen.fused_products)
    reasons.emplace_back("leaves it to the assembler which products to fuse");
  return "a GPU's last bits may differ, because the code " + join(reasons, ", and ");
}

std::vector<InputSample> sample_inputs(const KernelPlan& plan) {
  constexpr std::size_t most_elements = 1000;
  std::vector<InputSample> samples;
  for (const auto& [name, array, is_output] : plan.buffers) {
    if (is_output || array.type.kind != ScalarKind::complex || array.is_zero()) continue;
    InputSample& sample = samples.emplace_back(InputSample{name, count_elements(array.shape)});
    for (std::size_t i = 0; i < std::min(sample.count, most_elements); ++i)
      sample.first.push_back(array[i]);
  }
  return samples;
}

}  // namespace

std::optional<ErrorSummary> Run::errors() const {
  std::optional<ErrorSummary> all;
  for (const Output& output : outputs) {
    if (!output.error) continue;
    const ErrorSummary& own = output.error->summary;
    ErrorSummary merged = !all || own.max_ulp > all->max_ulp ? own : *all;
    merged.max_scaled_ulp = std::max(own.max_scaled_ulp, all ? all->max_scaled_ulp : 0);
    merged.mismatches = own.mismatches + (all ? all->mismatches : 0);
    all = merged;
  }
  if (all && hunt) all = with_hunt(*all, &*hunt);
  if (all && between_pixels) all = with_hunt(*all, &*between_pixels);
  return all;
}

Runner::Runner(SharedBuild build, const JobSettings& settings, Limits limits)
    : limits_(std::move(limits)),
      job_(std::make_shared<const Job>(build->prepare(settings))),
      run_{std::move(build), settings} {
  Outcome outcome = run_.build->value().run(*job_, limits_);
  run_.inputs = sample_inputs(job_->plan);
  for (NamedArray& output : outcome.outputs)
    run_.outputs.push_back({std::move(output.name), std::move(output.array)});
  run_.launches = run_.build->launches(*job_);
  for (std::size_t i = 0; i < outcome.launch_ms.size(); ++i)
    run_.launches.at(i).milliseconds = outcome.launch_ms[i];
  run_.times = outcome.times;
  run_.copy_bytes_per_second = outcome.copy_bytes_per_second;

  if (run_.outputs.empty()) run_.notes.emplace_back("no buffer has output = true");
  if (std::string remark = run_.build->value().remark(); !remark.empty())
    run_.notes.push_back(std::move(remark));
  const Observations& seen = outcome.observations;
  run_.warnings = seen.findings;
  if (seen.ran_approximations || seen.fused_products) run_.notes.push_back(leeway_note(seen));
  if (settings.is_profiled && !job_->is_pointwise()) add_profile();
}

void Runner::add_profile() {
  const Job counted{.plan = job_->plan,
                    .watch = {.checks = false, .counts = true, .is_quiet = true}};
  Outcome outcome = run_.build->executed().run(counted, limits_);
  for (std::size_t i = 0; i < run_.launches.size(); ++i)
    run_.launches[i].profile = std::move(outcome.observations.profiles.at(i));
}

std::optional<Verdict> Runner::inspect_on_cpu() {
  const double budget = std::min(inspection_seconds, limits_.seconds / 2);
  const Job inspected{.plan = job_->plan, .watch = {.is_quiet = true, .budget_seconds = budget}};
  const std::string subject = "races, bounds, barriers and uninitialised memory";
  try {
    const Observations seen = run_.build->executed().run(inspected, limits_).observations;
    run_.warnings = seen.findings;
    run_.notes.push_back(
        formatted("{} were checked on the CPU, {}", subject,
                  seen.omissions.empty() ? "at full size" : "for " + join(seen.omissions, "; ")));
  } catch (const LackingInstruction& lack) {
    run_.notes.push_back(formatted("{} were not checked: {}", subject, lack.what()));
  } catch (const SourceError& fault) {
    return Verdict{Ruling::fail, fault.what()};
  }
  return std::nullopt;
}

void Runner::add_host() {
  Build& build = *run_.build;
  bool is_own_code = false;
  try {
    is_own_code = build.host_facts().kind == Opinions::HostKind::own_code;
    if (&build.host() == &build.value()) {
      for (Output& output : run_.outputs) output.host = output.value;
      run_.host_ms = run_.times.kernel_ms;
      return;
    }
    Outcome outcome = build.host().run(*job_, limits_);
    for (NamedArray& given : outcome.outputs) {
      const auto output = std::ranges::find(run_.outputs, given.name, &Output::name);
      if (output != run_.outputs.end()) output->host = std::move(given.array);
    }
    run_.host_ms = outcome.times.kernel_ms;
    note_unchecked_buffers();
  } catch (const Error& error) {
    // A routine that the user wrote as the reference must not fail unnoticed.
    if (!is_own_code && dynamic_cast<const Unavailable*>(&error) == nullptr) throw;
    run_.notes.push_back(formatted("no CPU reference: {}", error.what()));
  }
}

void Runner::note_unchecked_buffers() {
  for (const Output& output : run_.outputs) {
    if (!output.host)
      run_.notes.push_back(formatted("reference doesn't take {}, so it is unchecked", output.name));
  }
  for (const std::string& name : run_.build->host_facts().written) {
    if (std::ranges::count(run_.outputs, name, &Output::name) != 0) continue;
    run_.notes.push_back(formatted(
        "reference can write to {}, but it is unchecked; give it output = true to check it", name));
  }
}

std::string Runner::add_truth(const SharedBuild& source) {
  try {
    Outcome outcome = source->truth(run_.build->precision()).run(*job_, patient_limits());
    for (std::size_t i = 0; i < run_.outputs.size(); ++i)
      run_.outputs[i].truth = std::move(outcome.outputs.at(i).array);
    run_.truth_source = source;
    return describe_doubts(outcome.observations.doubts, job_->is_pointwise() ? "point" : "value");
  } catch (const Error& error) {
    run_.notes.push_back(formatted("no truth: {}", error.what()));
    return {};
  }
}

void Runner::weigh_against_truth() {
  if (job_->is_pointwise() || !has_routine(*run_.build) || run_.reference.role != Role::host)
    return;
  if (std::string doubts = add_truth(run_.build); !doubts.empty())
    run_.notes.push_back(std::move(doubts));
  for (Output& output : run_.outputs) {
    if (!output.truth) continue;
    output.truth_error = compare(output.value, *output.truth, Measure::normwise);
    if (!output.host) continue;
    output.host_error = compare(*output.host, *output.truth, Measure::normwise);
    const ErrorSummary& own = output.truth_error->summary;
    const ErrorSummary& host = output.host_error->summary;
    if (own.measured == 0 || output.value.type.is_integer()) continue;
    constexpr std::array sides{"the kernel is nearer", "neither is nearer",
                               "the reference is nearer"};
    run_.notes.push_back(
        formatted("against the truth, {} is off by {} ULP of its largest element, and the "
                  "reference's by {}: {}",
                  output.name, format_ulps(own.max_scaled_ulp), format_ulps(host.max_scaled_ulp),
                  sides.at(static_cast<std::size_t>(output.nearer_side()))));
  }
}

void Runner::add_references(const SharedBuild& truth_source, Measure measure) {
  add_host();
  const bool wants_truth = truth_source && (job_->is_pointwise() || !has_routine(*run_.build));
  const std::string doubts = wants_truth ? add_truth(truth_source) : "";
  Reference& reference = run_.reference = choose_reference(*run_.build, run_.truth_source.get());
  if (reference.role == Role::host && !run_.host_ms) reference = {.objection = reference.objection};
  if (reference.opinion != nullptr && reference.objection)
    run_.notes.push_back(reference.objection->text());
  if (!doubts.empty()) {
    run_.notes.push_back(doubts);
    if (reference.role == Role::truth && !reference.objection)
      reference.objection = objection_to_unknown_truth(doubts);
  }

  const Grid grid = run_.settings.grid_for(run_.build->sketch());
  for (Output& output : run_.outputs) {
    if (output.host && output.truth && job_->is_pointwise())
      output.host_error = compare(*output.host, *output.truth, measure);
    const std::optional<Array>& wanted = output.reference(reference.role);
    if (!wanted) continue;
    output.error = compare(output.value, *wanted, measure);
    if (job_->is_pointwise()) place_on(*output.error, grid, 1, run_.build->precision());
  }
  run_.between_pixels =
      error_between_pixels({*run_.build, reference, *job_, run_.outputs}, measure, limits_);
  if (run_.between_pixels) {
    run_.notes.emplace_back(
        "at this size the pixels are round numbers, which hide this sketch's rounding, so its "
        "worst error is from between them");
  }
}

void Runner::add_trace(const TraceTarget& target) {
  run_.diagnosis = diagnose_element(*run_.build, *job_, run_.outputs, target, limits_);
}

void Runner::add_hunt(Measure measure) {
  if (run_.reference.opinion == nullptr || !job_->is_pointwise()) return;
  run_.hunt = hunt_worst_input(*run_.build, run_.truth_source.get(), job_->arguments,
                               run_.settings.grid_for(run_.build->sketch()).view, measure,
                               patient_limits());
}

void Runner::add_verdict(const Criterion& criterion) {
  if (!job_->is_pointwise() && run_.build->value().backend() == Backend::gpu) {
    run_.verdict = inspect_on_cpu();
    if (run_.verdict) return;
  }
  const View view = run_.settings.grid_for(run_.build->sketch()).view;
  const std::optional<HuntResult>& more = run_.hunt ? run_.hunt : run_.between_pixels;
  run_.verdict =
      judge({*run_.build, run_.reference, *job_, run_.outputs, view, more ? &*more : nullptr},
            criterion, patient_limits());
}

HuntResult hunt_worst_input(Build& build, Build* truth_source, const Arguments& arguments,
                            const View& view, Measure measure, const Limits& limits) {
  const Reference reference = choose_reference(build, truth_source);
  if (reference.opinion == nullptr) throw Unavailable(reference.objection->reason);
  const Arguments values = all_arguments(build.sketch(), arguments);
  const auto function_of = [&](Opinion& opinion) {
    return [&](const Inputs& inputs) { return opinion.evaluate(inputs, values, limits); };
  };
  return hunt(function_of(build.value()), function_of(*reference.opinion), build.precision(), view,
              measure);
}

}  // namespace argand
