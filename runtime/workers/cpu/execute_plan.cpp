#include "workers/cpu/execute_plan.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/format.hpp"
#include "base/parallel.hpp"
#include "execute/launch_arguments.hpp"
#include "execute/sketch_file.hpp"
#include "workers/cpu/fourier.hpp"
#include "workers/ptx/device.hpp"
#include "workers/ptx/observers/barriers.hpp"
#include "workers/ptx/observers/counter.hpp"
#include "workers/ptx/observers/inspector.hpp"
#include "workers/ptx/observers/races.hpp"
#include "workers/ptx/observers/unwritten.hpp"
#include "workers/shadow/shadow.hpp"

namespace argand::ptx {

class PlanRun {
 public:
  explicit PlanRun(protocol::ExecutePtx& request) : request_(request) {
    device_.load(request.program.code, [&](std::string_view file) {
      return is_users_file(file, request.library_folders);
    });
    for (auto& [name, array, is_output] : request.plan.buffers) {
      addresses_.push_back(
          device_.memory().add({.name = '"' + name + '"',
                                .data = reinterpret_cast<std::byte*>(array.bytes.data()),
                                .size = array.bytes.size(),
                                .element_bytes = array.type.bytes()}));
    }
    for (const PointerTable& table : request.plan.pointer_tables)
      std::ranges::copy(bind_pointers(table, addresses_),
                        request.plan.buffers[table.buffer].array.bytes.begin());
    for (const auto& [name, buffer] : request.program.variables)
      device_.set_variable(name,
                           std::as_bytes(std::span(request.plan.buffers[buffer].array.bytes)));
    for (const LaunchGroup& group : request.plan.groups) launch_count_ += group.launches.size();
    if (request.watch.has_shadows) shadow_.emplace(request.watch);
    if (request.watch.inspection != Inspection::none)
      inspector_.emplace(request.watch.inspection, request.watch.replayed, addresses_);
  }

  /// It may be called again, with other groups and parameters in the request.
  Outcome run() {
    for (const BoundParameter& parameter :
         bind_parameters(request_.program, request_.plan.parameters))
      device_.set_variable(parameter.variable, parameter.bytes());
    outcome_ = {.launch_ms = std::vector<double>(launch_count_)};
    if (request_.watch.counts) seen().profiles.resize(launch_count_);
    std::size_t first = 0;
    for (const LaunchGroup& group : request_.plan.groups) {
      if (!run_group(group, first)) break;
      first += group.launches.size();
    }
    if (shadow_ && !seen().has_error()) read_shadows();
    if (inspector_) {
      seen().census = std::move(inspector_->census);
      seen().recording = std::move(inspector_->recording);
    }
    return std::move(outcome_);
  }

 private:
  void read_shadows() {
    const Watch& watch = request_.watch;
    for (std::size_t i = 0; i < addresses_.size(); ++i) {
      auto& [name, array, is_output] = request_.plan.buffers[i];
      const Region& region = *device_.memory().find(addresses_[i]);
      const shadow::ElementFormat format{array.type, request_.plan.is_half(name)};
      if (std::cmp_equal(i, watch.traced_buffer) && watch.traced_element < array.size())
        seen().trace = shadow_->trace(region, format, watch.traced_element);
      if (watch.traced_buffer < 0 && is_output) array = shadow_->truth_of(region, format, array);
    }
    seen().doubts = shadow_->doubts();
  }

  Observations& seen() { return outcome_.observations; }

  /// A launch's share of the budget.
  double seconds_a_launch() const {
    const double budget = request_.watch.budget_seconds;
    return budget == 0 ? HUGE_VAL : budget / static_cast<double>(launch_count_);
  }

  /// Says whether to go on, which a fault or the end of a replay stops.
  bool run_group(const LaunchGroup& group, std::size_t first) {
    const Stopwatch group_time;
    for (int iteration = 0; iteration < group.repeat; ++iteration) {
      if (iteration != 0 &&
          group_time.seconds() > seconds_a_launch() * static_cast<double>(group.launches.size())) {
        seen().omissions.push_back(formatted("{} of {} repeats of {}", iteration, group.repeat,
                                             group.launches.front().kernel));
        break;
      }
      for (std::size_t i = 0; i < group.launches.size(); ++i) {
        const Stopwatch stopwatch;
        if (inspector_) inspector_->comes_to(static_cast<std::uint32_t>(first + i), iteration);
        if (!launch(group.launches[i], first + i, group.first_iteration + iteration)) return false;
        if (inspector_ && inspector_->is_replaying()) return false;
        outcome_.launch_ms[first + i] += stopwatch.milliseconds() / group.repeat;
      }
    }
    return true;
  }

  void transform(const Launch& launch) {
    const Transform& asked = launch.transform.front();
    const ptx::Region& input = *device_.memory().find(addresses_[launch.arguments[0].buffer]);
    const ptx::Region& output = *device_.memory().find(addresses_[launch.arguments[1].buffer]);
    if (shadow_) {
      Transform wide = asked;
      wide.precision = shadow::Shadow::wider(asked.precision);
      shadow_->follow_step(
          input, output, asked.precision,
          [&](const std::byte* from, std::byte* to) { transform_on_cpu(wide, from, to); });
    }
    transform_on_cpu(asked, input.data, output.data);
  }

  bool launch(const Launch& launch, std::size_t number, int iteration) {
    if (!launch.transform.empty()) {
      transform(launch);
      return true;
    }
    const auto& [name, signature, is_cooperative, is_recursive] = request_.kernels.at(number);
    const Kernel& kernel = device_.kernel(name);
    std::size_t index = 0;
    for (const std::string& value : bind_arguments(launch, signature, addresses_, iteration))
      Device::set_argument(kernel, index++, std::as_bytes(std::span(value)));
    std::vector<Tool*> tools;
    // First, so that it sees the access at which a check stops.
    if (inspector_) tools.push_back(&*inspector_);
    if (request_.watch.checks) tools.insert(tools.end(), {&barriers_, &races_, &unwritten_});
    const bool counts = request_.watch.counts && iteration == 0;
    if (counts) tools.push_back(&counter_);
    if (shadow_) tools.push_back(&*shadow_);

    const bool has_sound_inputs = seen().omissions.empty();
    try {
      const auto grid = device_.prepare(
          kernel, {launch.grid, launch.block, launch.shared_bytes, is_cooperative}, tools);
      grid->is_quiet = request_.watch.is_quiet;
      const std::uint64_t finished = grid->run(
          request_.is_serial || request_.watch.traced_buffer >= 0 || inspector_ ? 1 : core_count(),
          seconds_a_launch());
      if (finished < volume_of(launch.grid))
        seen().omissions.push_back(
            formatted("{} of {} blocks of {}", finished, volume_of(launch.grid), launch.kernel));
      for (const auto& [line, warning] : grid->warnings())
        report(warning, Severity::warning, kernel, launch);
      if (counts) seen().profiles[number] = counter_.profile();
      seen().ran_approximations |= (grid->leeway() & is_approximate) != 0;
      seen().fused_products |= (grid->leeway() & may_fuse) != 0;
      return true;
    } catch (Fault& fault) {
      if (!has_sound_inputs) {
        fault.finding.cure += " The launches before it were cut short, which may be the cause.";
        seen().omissions.push_back("nothing after that in " + launch.kernel);
      }
      report(fault.finding, has_sound_inputs ? Severity::error : Severity::warning, kernel, launch);
      seen().is_lack = fault.finding.is_lack;
      return false;
    }
  }

  void report(const Finding& finding, Severity severity, const Kernel& kernel,
              const Launch& launch) {
    const SourceLine line = finding.line != 0
                                ? kernel.lines[finding.line]
                                : SourceLine{std::string(sketch_file_name), launch.line};
    const auto is_known = [&](const Diagnostic& each) {
      return each.severity == severity && each.file == line.file &&
             each.position.line == line.number;
    };
    if (std::ranges::any_of(seen().findings, is_known)) return;
    seen().findings.push_back(
        {severity, line.file, {line.number, 1}, message_of(finding, launch.kernel)});
  }

  protocol::ExecutePtx& request_;
  Device device_;
  std::vector<Address> addresses_;
  std::size_t launch_count_ = 0;
  BarrierCheck barriers_;
  RaceCheck races_;
  UnwrittenCheck unwritten_;
  Counter counter_;
  std::optional<shadow::Shadow> shadow_;
  std::optional<Inspector> inspector_;
  Outcome outcome_;
};

Outcome execute_plan(protocol::ExecutePtx request) {
  Outcome outcome = PlanRun(request).run();
  for (NamedArray& buffer : request.plan.buffers) {
    if (buffer.is_output) outcome.outputs.push_back(std::move(buffer));
  }
  return outcome;
}

Simulator::Simulator() = default;
Simulator::~Simulator() = default;

Outcome Simulator::advance(protocol::Advance request) {
  if (!request.start.empty()) {
    run_.reset();
    simulation_ = request.simulation;
    kept_ = std::move(request.start.front());
    run_ = std::make_unique<PlanRun>(kept_);
  }
  if (!run_ || request.simulation != simulation_)
    throw Error(std::string(protocol::lost_simulation));
  kept_.plan.groups = std::move(request.groups);
  kept_.plan.parameters = std::move(request.parameters);
  Outcome outcome = run_->run();
  outcome.outputs.push_back(kept_.plan.buffers.at(request.shown));
  return outcome;
}

}  // namespace argand::ptx
