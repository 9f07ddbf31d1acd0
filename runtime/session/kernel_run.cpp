#include "session/kernel_run.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <set>

#include "base/format.hpp"
#include "base/parallel.hpp"
#include "base/unavailable.hpp"
#include "check/timing.hpp"
#include "numbers/array.hpp"
#include "numbers/number_text.hpp"

namespace argand {
namespace {

double measure_cpu_copy() {
  constexpr std::size_t piece = std::size_t{1} << 20;
  constexpr std::size_t pieces = 64;
  const std::vector<char> source(pieces * piece, 1);
  std::vector<char> target(source.size());
  std::vector<double> samples(3);
  for (double& sample : samples) {
    const Stopwatch stopwatch;
    parallel_ranges(pieces, [&](std::size_t first, std::size_t last) {
      std::memcpy(&target[first * piece], &source[first * piece], (last - first) * piece);
    });
    sample = stopwatch.milliseconds();
  }
  return 2000.0 * pieces * piece / summarise(std::move(samples)).median_ms;
}

std::size_t bytes_bound(const Launch& launch, const KernelPlan& plan) {
  std::set<int> seen;
  std::size_t bytes = 0;
  for (const LaunchArgument& argument : launch.arguments) {
    if (argument.buffer >= 0 && seen.insert(argument.buffer).second) {
      bytes += plan.buffers[argument.buffer].array.bytes.size();
    }
  }
  return bytes;
}

double total_ms(const std::vector<LaunchReport>& launches, const std::vector<double>& each) {
  double total = 0;
  for (std::size_t i = 0; i < launches.size(); ++i) total += each.at(i) * launches[i].repeat;
  return total;
}

Outcome find_reference(KernelRun& run, const KernelPlan& plan, const std::stop_token& stop) {
  KernelBuild& build = *run.build;
  Outcome outcome;
  bool has_reference = false;
  try {
    has_reference = build.has_reference();
  } catch (const Unavailable& reason) {
    run.notes.push_back(formatted("no CPU reference: {}", reason.what()));
    return {};
  }
  if (has_reference) {
    outcome = build.run_reference(plan, stop);
    run.reference = ReferenceKind::serial;
    run.reference_ms = outcome.launch_ms.at(0);
    return outcome;
  }
  if (build.device().backend == Backend::cpu) {
    run.notes.emplace_back(
        "the reference is this same run, so the error says nothing; define `void reference(...)`");
    for (const OutputReport& output : run.outputs) {
      outcome.outputs.push_back({output.name, output.array});
    }
    run.reference_ms = run.kernel_ms();
  } else {
    try {
      outcome = build.run_on_cpu(plan, stop);
    } catch (const Error& error) {
      run.notes.push_back(formatted("no CPU reference: {}", error.what()));
      return {};
    }
    run.reference_ms = total_ms(run.launches, outcome.launch_ms);
  }
  run.reference = ReferenceKind::same_kernels;
  return outcome;
}

std::vector<InputSample> sample_inputs(const KernelPlan& plan) {
  constexpr std::size_t most_elements = 1000;
  std::vector<InputSample> samples;
  for (const auto& [name, array, is_output] : plan.buffers) {
    const bool is_zero = array.bytes.find_first_not_of('\0') == std::string::npos;
    if (is_output || array.type.kind != ScalarKind::complex || is_zero) continue;
    InputSample& sample = samples.emplace_back(InputSample{name, count_elements(array.shape)});
    for (std::size_t i = 0; i < std::min(sample.count, most_elements); ++i)
      sample.first.push_back(array[i]);
  }
  return samples;
}

}  // namespace

double KernelRun::kernel_ms() const {
  return std::accumulate(launches.begin(), launches.end(), 0.0,
                         [](double sum, const LaunchReport& launch) {
                           return sum + launch.milliseconds * launch.repeat;
                         });
}

std::string KernelRun::reference_label() const {
  if (reference == ReferenceKind::none) return "none";
  if (reference == ReferenceKind::same_kernels) return "the same kernel on the CPU";
  return "the serial reference in " +
         std::filesystem::path(build->reference_file()).filename().string();
}

KernelRun run_kernels(const SharedKernelBuild& build, const KernelPlan& plan,
                      const std::stop_token& stop) {
  KernelRun run{build};
  Outcome outcome;
  if (build->device().backend == Backend::gpu) {
    protocol::LaunchKernels::Reply reply = build->run_on_gpu(plan, stop);
    outcome = std::move(reply.outcome);
    run.copy_bytes_per_second = reply.copy_bytes_per_second;
  } else {
    outcome = build->run_on_cpu(plan, stop);
    static const double cpu_copy = measure_cpu_copy();
    run.copy_bytes_per_second = cpu_copy;
  }
  for (const LaunchGroup& group : plan.groups) {
    for (const Launch& launch : group.launches) {
      const std::size_t index = run.launches.size();
      run.launches.push_back({launch, group.repeat, outcome.launch_ms.at(index),
                              bytes_bound(launch, plan), build->kernel_info(index)});
    }
  }
  for (NamedArray& output : outcome.outputs) {
    Array value = as_complex(output.array);
    run.outputs.push_back({output.name, std::move(output.array), std::move(value)});
  }
  run.inputs = sample_inputs(plan);
  if (run.outputs.empty()) run.notes.emplace_back("no buffer has output = true");
  return run;
}

void add_reference(KernelRun& run, const KernelPlan& plan, const std::stop_token& stop) {
  const Outcome outcome = find_reference(run, plan, stop);
  for (OutputReport& output : run.outputs) {
    const auto found = std::ranges::find(outcome.outputs, output.name, &NamedArray::name);
    if (found != outcome.outputs.end()) {
      output.reference = as_complex(found->array);
      output.error = compare_arrays(output.value, *output.reference, output.array.type.kind);
    } else if (run.reference == ReferenceKind::serial) {
      run.notes.push_back(formatted("reference doesn't take {}, so it is unchecked", output.name));
    }
  }
}

std::string format_extent(const std::array<unsigned, 3>& extent) {
  std::string text = std::to_string(extent[0]);
  if (extent[1] != 1 || extent[2] != 1) text += formatted(" x {}", extent[1]);
  if (extent[2] != 1) text += formatted(" x {}", extent[2]);
  return text;
}

std::string format_bandwidth(double bytes_per_second) {
  const double giga = bytes_per_second / 1e9;
  if (giga < 1) return formatted("{:.3g} MB/s", std::min(giga * 1000, 999.0));
  return giga < 100 ? formatted("{:.3g} GB/s", giga) : formatted("{:.0f} GB/s", giga);
}

std::string format_element(const Array& field, std::size_t index, ScalarKind type) {
  const Point z = field[index];
  if (type == ScalarKind::integer) return formatted("{:.0f}", z.re);
  return type == ScalarKind::real ? format_real(z.re, field.precision())
                                  : format_complex(z, field.precision());
}

}  // namespace argand
