#include "workers/cpu/cpu_device.hpp"

#include <driver_types.h>

#include <algorithm>
#include <cstring>

#include "base/containment.hpp"
#include "base/demangle.hpp"
#include "base/format.hpp"
#include "base/parallel.hpp"
#include "execute/sketch_file.hpp"
#include "workers/cpu/fourier.hpp"
#include "workers/ptx/observers/barriers.hpp"
#include "workers/ptx/observers/races.hpp"
#include "workers/ptx/observers/unwritten.hpp"
#include "workers/ptx/syntax/entries.hpp"

namespace argand {

CpuDevice::CpuDevice(protocol::ResetDevice setup, Printing& printing)
    : setup_(std::move(setup)), printing_(printing) {
  // CUDA's defaults. Only the heap's binds here.
  limits_ = {{cudaLimitStackSize, 1 << 10},
             {cudaLimitPrintfFifoSize, 1 << 20},
             {cudaLimitMallocHeapSize, device_.memory().heap_limit}};
  if (setup_.watch.checks) {
    checks_.emplace_back(std::make_unique<ptx::BarrierCheck>());
    checks_.emplace_back(std::make_unique<ptx::RaceCheck>());
    checks_.emplace_back(std::make_unique<ptx::UnwrittenCheck>());
  }
  for (ptx::Lenient& check : checks_) tools_.push_back(&check);
  if (setup_.watch.counts) tools_.push_back(&counter_);
  if (setup_.watch.has_shadows) tools_.push_back(&shadow_.emplace(setup_.watch));
}

ptx::Region& CpuDevice::region_with(ptx::Address address, std::uint64_t bytes) {
  ptx::Region* region = device_.memory().find(address);
  if (region == nullptr || region->is_freed || bytes > region->size ||
      address - region->address > region->size - bytes)
    throw Error("the program named memory that the device doesn't have");
  return *region;
}

const std::byte* CpuDevice::to_read(ptx::Address address, std::uint64_t bytes) {
  const ptx::Region& region = region_with(address, bytes);
  return region.data + (address - region.address);
}

std::byte* CpuDevice::to_write(ptx::Address address, std::uint64_t bytes) {
  ptx::Region& region = region_with(address, bytes);
  if (bytes == region.size) region.starts_unwritten = false;
  for (ptx::Tool* tool : tools_) tool->host_writes(region, address - region.address, bytes);
  return region.data + (address - region.address);
}

protocol::LoadModule::Reply CpuDevice::answer(protocol::LoadModule request) {
  const ptx::Module& module = device_.load(
      texts_.emplace_back(std::move(request.ptx)),
      [this](std::string_view file) { return is_users_file(file, setup_.library_folders); });
  return {static_cast<std::uint32_t>(texts_.size() - 1), ptx::entries_of(module)};
}

protocol::Placed CpuDevice::answer(const protocol::FindVariable& request) {
  const ptx::Region* region = device_.variable(request.variable, request.module);
  return {region != nullptr ? region->address : 0};
}

protocol::Placed CpuDevice::answer(const protocol::Allocate& request) {
  if (request.bytes > memory_cap() - allocated_bytes_) return {};
  allocated_bytes_ += request.bytes;
  ptx::Region region{.name = formatted("{}{}", protocol::allocation_prefix, request.number),
                     .size = request.bytes,
                     .starts_unwritten = !request.is_common};
  ptx::Memory& memory = device_.memory();
  return {request.is_common ? memory.allocate_in_common(std::move(region))
                            : memory.allocate(std::move(region))};
}

protocol::Done CpuDevice::answer(const protocol::Release& request) {
  ptx::Region& region = region_with(request.address, 0);
  if (!region.name.starts_with(protocol::allocation_prefix))
    throw Error("the program freed what is no allocation");
  for (ptx::Tool* tool : tools_) tool->host_frees(region);
  allocated_bytes_ -= region.size;
  region.starts_unwritten = false;
  device_.memory().release(region);
  return {};
}

protocol::UseLimit::Reply CpuDevice::answer(const protocol::UseLimit& request) {
  const auto found = limits_.find(request.limit);
  if (found == limits_.end()) return {};
  if (request.value != 0) found->second = request.value;
  device_.memory().heap_limit = limits_[cudaLimitMallocHeapSize];
  return {found->second};
}

protocol::Moved CpuDevice::answer(const protocol::WriteMemory& request) {
  const Stopwatch stopwatch;
  const std::size_t bytes = request.bytes.size();
  std::memcpy(to_write(request.address, bytes), request.bytes.data(), bytes);
  return {stopwatch.milliseconds()};
}

protocol::Moved CpuDevice::answer(const protocol::ReadMemory& request) {
  const Stopwatch stopwatch;
  std::string bytes(reinterpret_cast<const char*>(to_read(request.address, request.bytes)),
                    request.bytes);
  return {stopwatch.milliseconds(), std::move(bytes)};
}

protocol::Moved CpuDevice::answer(const protocol::CopyMemory& request) {
  const Stopwatch stopwatch;
  const ptx::Region& from = region_with(request.from, request.bytes);
  ptx::Region& to = region_with(request.to, request.bytes);
  const std::size_t start = request.from - from.address;
  const std::size_t place = request.to - to.address;
  if (request.bytes == to.size) to.starts_unwritten = false;
  for (ptx::Tool* tool : tools_) tool->host_copies(to, place, from, start, request.bytes);
  std::memmove(to.data + place, from.data + start, request.bytes);
  return {stopwatch.milliseconds()};
}

protocol::Moved CpuDevice::answer(const protocol::FillMemory& request) {
  const Stopwatch stopwatch;
  std::memset(to_write(request.address, request.bytes), request.value, request.bytes);
  return {stopwatch.milliseconds()};
}

protocol::Moved CpuDevice::answer(const protocol::TransformMemory& request) {
  const Stopwatch stopwatch;
  const Transform& transform = request.transform;
  if (!transform.is_valid()) throw Error("the program asked for a transform that is not valid");
  const auto bytes_of = [&](const Transform::Layout& side) {
    return static_cast<std::uint64_t>(std::min(transform.bytes_of(side), 0x1p63));
  };
  transform_on_cpu(transform, to_read(request.input, bytes_of(transform.input)),
                   to_write(request.output, bytes_of(transform.output)));
  return {stopwatch.milliseconds()};
}

protocol::LaunchOne::Reply CpuDevice::answer(const protocol::LaunchOne& request) {
  const ptx::Kernel& kernel = device_.kernel(request.kernel, request.module);
  for (std::size_t i = 0; i < request.arguments.size(); ++i)
    ptx::Device::set_argument(kernel, i, std::as_bytes(std::span(request.arguments[i])));

  protocol::LaunchOne::Reply reply{
      .was_checked = !checks_.empty() && std::ranges::none_of(checks_, &ptx::Lenient::is_resting)};
  Observations& seen = reply.observations;
  const auto report = [&](const ptx::Finding& finding, Severity severity) {
    const ptx::SourceLine& line = kernel.lines[finding.line];
    seen.findings.push_back(
        {severity, line.file, {line.number, 1}, message_of(finding, short_name(request.kernel))});
  };
  std::optional<ptx::Finding> fault;
  reply.printed = printing_.during([&] {
    const Stopwatch stopwatch;
    try {
      const auto grid = device_.prepare(
          kernel, {request.grid, request.block, request.shared_bytes, request.is_cooperative},
          tools_);
      grid->run(core_count());
      for (const auto& [line, warning] : grid->warnings()) report(warning, Severity::warning);
    } catch (const ptx::Fault& thrown) {
      fault = thrown.finding;
    }
    reply.milliseconds = stopwatch.milliseconds();
  });
  for (ptx::Lenient& check : checks_) {
    if (const auto finding = check.take_finding()) report(*finding, Severity::error);
  }
  if (fault) {
    report(*fault, Severity::error);
    reply.fault = fault->cause;
    return reply;
  }
  if (setup_.watch.counts) seen.profiles = {counter_.profile()};
  if (!shadow_) return reply;
  for (const protocol::Buffer& buffer : request.buffers)
    reply.errors.push_back(shadow_->measure(region_with(buffer.address, 0)));
  seen.doubts = shadow_->doubts();
  return reply;
}

}  // namespace argand
