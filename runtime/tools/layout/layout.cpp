#include "tools/layout/layout.hpp"

#include <algorithm>
#include <memory>

#include "base/format.hpp"
#include "base/text.hpp"
#include "tools/layout/device_probe.hpp"
#include "tools/layout/host_probe.hpp"

namespace argand {
namespace {

LayoutTrial try_round_trip(const HostProbe& host, DeviceProbe& probe, const Device& device) {
  try {
    const int wrong = host.count_wrong(probe.round_trip(host.array_bytes()));
    const std::string where = device.backend == Backend::gpu
                                  ? "through the memory of the " + device.name
                                  : "through a buffer on the CPU, not a GPU";
    return {wrong == 0 ? TrialOutcome::worked : TrialOutcome::failed,
            formatted("{} of {} values came back right, {}.", round_trip_count - wrong,
                      round_trip_count, where)};
  } catch (const Error& error) {
    return {TrialOutcome::failed, formatted("The array didn't come back: {}", error.what())};
  }
}

/// The same load at an aligned address has already worked, in each run before this one.
LayoutTrial try_cast(DeviceProbe& probe, int offset, const std::string& type,
                     const Device& device) {
  const bool on_gpu = device.backend == Backend::gpu;
  const std::string load =
      formatted("Loading a {} from {} bytes past an aligned address", type, offset);
  try {
    probe.cast_at(offset);
    return {TrialOutcome::worked, load + " happened to work here. It is still undefined."};
  } catch (const Error& error) {
    if (!contains(error.what(), "misaligned")) return {TrialOutcome::not_run, error.what()};
    return {TrialOutcome::failed,
            load + (on_gpu ? formatted(" faulted on the {}: a misaligned access.", device.name)
                           : " was stopped by the CPU back end's alignment check.")};
  }
}

}  // namespace

LayoutTransfer judge_transfer(const LayoutRow& host, const std::vector<TypeLayout>& cuda_types) {
  LayoutTransfer transfer{host.family, host.type};
  if (!host.layout || cuda_types.empty()) {
    transfer.verdict = host.layout ? "The CUDA types were not measured." : "Not measured.";
    return transfer;
  }
  const TypeLayout& own = *host.layout;
  const int needed = std::ranges::max(cuda_types, {}, &TypeLayout::alignment).alignment;
  transfer.copy_is_safe = std::ranges::all_of(cuda_types, [&](TypeLayout other) {
    other.alignment = own.alignment;
    return other == own;
  });
  transfer.cast_is_safe = transfer.copy_is_safe && own.alignment >= needed;
  if (!transfer.copy_is_safe) {
    transfer.verdict = "Its size or offsets differ from a CUDA type's: convert each element.";
  } else if (transfer.cast_is_safe) {
    transfer.verdict = "A copy and a cast are both safe: size, offsets and alignment agree.";
  } else {
    transfer.verdict = formatted(
        "A copy is safe: size and offsets agree. A cast is not, unless the address is a multiple "
        "of {}: this type promises only {}.",
        needed, own.alignment);
  }
  return transfer;
}

LayoutReport inspect_layouts(Runtime& runtime, Precision precision, const std::stop_token& stop) {
  LayoutReport report{precision, runtime.device()};
  std::vector<LayoutRow> cuda_rows = cuda_type_rows(precision, report.device.backend);
  std::vector<TypeLayout> cuda_layouts;
  std::unique_ptr<DeviceProbe> device;
  try {
    RuntimeOptions options = runtime.options();
    options.backend = report.device.backend;
    device = std::make_unique<DeviceProbe>(options, precision, stop);
    cuda_layouts = device->layouts();
    for (std::size_t i = 0; i < cuda_rows.size(); ++i) cuda_rows[i].layout = cuda_layouts.at(i);
  } catch (const Error& error) {
    device.reset();
    for (LayoutRow& row : cuda_rows) row.why_missing = error.what();
  }

  std::optional<int> host_alignment;
  for (const HostType& type : host_types(precision)) {
    LayoutRow row{type.family, type.type, std::filesystem::path(type.compiler).filename(), true};
    LayoutTrial round_trip{.detail = "The CUDA types were not measured."};
    try {
      const HostProbe host(type, precision, stop);
      row.layout = host.layout();
      const int alignment = host.layout().alignment;
      host_alignment = std::min(host_alignment.value_or(alignment), alignment);
      if (device) round_trip = try_round_trip(host, *device, report.device);
    } catch (const Error& error) {
      row.why_missing = round_trip.detail = error.what();
    }
    report.transfers.emplace_back(judge_transfer(row, cuda_layouts)).round_trip = round_trip;
    report.rows.push_back(std::move(row));
  }
  report.cast = device && host_alignment
                    ? try_cast(*device, *host_alignment, cuda_rows.front().type, report.device)
                    : LayoutTrial{.detail = "It needs a host type and a CUDA type, both measured."};
  report.rows.insert(report.rows.end(), cuda_rows.begin(), cuda_rows.end());
  return report;
}

}  // namespace argand
