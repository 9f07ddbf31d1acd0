#include "workers/cpu/emulation/emulator.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "base/errors.hpp"
#include "base/format.hpp"
#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "execute/fault.hpp"
#include "prelude/cpu_interface.hpp"
#include "workers/cpu/emulation/block.hpp"
#include "workers/cpu/flush_to_zero.hpp"

namespace argand {
namespace {

using namespace emulator;

[[noreturn]] void fail_at(int line, std::string_view message) {
  throw Error(formatted("{}:{}:1: error: {}", sketch_file_name, line, message));
}

std::size_t volume(const std::array<unsigned, 3>& size) {
  return std::size_t{size[0]} * size[1] * size[2];
}

/// Refuses what a GPU would.
void check_launch(const Launch& launch) {
  if (volume(launch.block) == 0 || volume(launch.block) > max_block_threads) {
    fail_at(launch.line, formatted("a block has 1 to {} threads, not {}", max_block_threads,
                                   volume(launch.block)));
  }
  if (launch.shared_bytes > max_dynamic_shared) {
    fail_at(launch.line, formatted("a block has at most {} bytes of shared memory, not {}",
                                   max_dynamic_shared, launch.shared_bytes));
  }
}

/// The CPU as a GPU: each core takes the next block when it has finished one.
class Device {
 public:
  Device(const Program& program, KernelPlan& plan)
      : program_(program), module_(program.code), buffers_(plan.buffers), cores_(core_count()) {
    module_.function<CpuSetParameters>("argand_set_parameters")(
        reinterpret_cast<const double*>(plan.parameters.data()));
  }

  const Buffers& buffers() const { return buffers_; }

  void run(const Launch& launch, std::size_t number, int iteration) {
    const Kernel* kernel = module_.function<FindKernel>("argand_find_kernel")(number);
    if (kernel == nullptr) throw Error("the compiled code has no kernel for " + launch.kernel);
    check_launch(launch);
    const std::vector<Argument> arguments = bind(launch, iteration);

    const std::size_t blocks = volume(launch.grid);
    std::atomic<std::size_t> next = 0;
    parallel_ranges(std::min(cores_.size(), blocks), [&](std::size_t core, std::size_t) {
      const FlushToZero flush(program_.flush_to_zero);
      if (!cores_[core]) cores_[core] = std::make_unique<Block>(module_, buffers_);
      cores_[core]->prepare(launch, *kernel, arguments.data());
      for (std::size_t block = next++; block < blocks; block = next++) {
        if (std::optional<Fault> fault = cores_[core]->run(block)) {
          next = blocks;
          record(block, std::move(*fault));
        }
      }
    });
    if (fault_) report(launch);
  }

 private:
  std::vector<Argument> bind(const Launch& launch, int iteration) const {
    std::vector<Argument> arguments;
    arguments.reserve(launch.arguments.size());
    for (const LaunchArgument& given : launch.arguments) {
      const auto [re, im] = given.is_iteration ? Point(iteration, 0) : given.value;
      arguments.push_back({given.buffer >= 0 ? buffers_.data(given.buffer) : nullptr, re, im});
    }
    return arguments;
  }

  /// Blocks start in order and the lowest fault wins, so the message is the same on every run.
  void record(std::size_t block, Fault fault) {
    const std::scoped_lock lock(fault_mutex_);
    if (fault_ && faulty_block_ < block) return;
    fault_ = std::move(fault);
    faulty_block_ = block;
  }

  [[noreturn]] void report(const Launch& launch) const {
    const auto offset = [&](CodeAddress at) { return at == 0 ? 0 : module_.offset_of(at); };
    UnplacedFault fault{offset(fault_->place), offset(fault_->other_place), launch.line,
                        fault_->message, formatted(" (kernel {})", launch.kernel)};
    if (!fault_->advice.empty()) fault.after += ". " + fault_->advice;
    throw Error(fault.text());
  }

  const Program& program_;
  Module module_;
  Buffers buffers_;
  std::vector<std::unique_ptr<Block>> cores_;
  std::mutex fault_mutex_;
  std::optional<Fault> fault_;
  std::size_t faulty_block_ = 0;
};

}  // namespace

std::size_t emulator_stack_bytes() { return max_block_threads * Block::stack_size; }

Outcome emulate_kernels(const Program& program, KernelPlan plan) {
  Device device(program, plan);
  Outcome outcome;
  for (const LaunchGroup& group : plan.groups) {
    const std::size_t first = outcome.launch_ms.size();
    outcome.launch_ms.resize(first + group.launches.size());
    for (int iteration = 0; iteration < group.repeat; ++iteration) {
      for (std::size_t i = 0; i < group.launches.size(); ++i) {
        const Stopwatch stopwatch;
        device.run(group.launches[i], first + i, iteration);
        outcome.launch_ms[first + i] += stopwatch.milliseconds() / group.repeat;
      }
    }
  }
  for (std::size_t i = 0; i < plan.buffers.size(); ++i) {
    if (!plan.buffers[i].is_output) continue;
    plan.buffers[i].array.bytes = device.buffers().contents(i);
    outcome.outputs.push_back(std::move(plan.buffers[i]));
  }
  return outcome;
}

}  // namespace argand
