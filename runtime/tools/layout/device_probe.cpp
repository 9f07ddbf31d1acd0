#include "tools/layout/device_probe.hpp"

#include <algorithm>
#include <cstring>

#include "base/format.hpp"
#include "base/installation.hpp"
#include "tools/layout/host_probe.hpp"

namespace argand {
namespace {

std::string& bytes_of_buffer(std::vector<NamedArray>& buffers, std::string_view name) {
  const auto found = std::ranges::find(buffers, name, &NamedArray::name);
  if (found == buffers.end()) throw Error(formatted("the layout probe has no buffer {}", name));
  return found->array.bytes;
}

}  // namespace

std::vector<LayoutRow> cuda_type_rows(Precision precision, Backend backend) {
  const std::string compiler =
      backend == Backend::gpu
          ? "NVRTC"
          : std::filesystem::path(installation().host_compiler).filename().string();
  const std::string_view part = type_name(precision);
  return {{"cuComplex", precision == Precision::float32 ? "cuFloatComplex" : "cuDoubleComplex",
           compiler},
          {"Thrust", formatted("thrust::complex<{}>", part), compiler},
          {"cuda::std", formatted("cuda::std::complex<{}>", part), compiler},
          {"Argand", formatted("argand::complex<{}>", part), compiler}};
}

DeviceProbe::DeviceProbe(RuntimeOptions options, Precision precision, std::stop_token stop)
    : stop_(std::move(stop)),
      runtime_(std::move(options)),
      build_(runtime_, load_sketch(installation().data / "assets/layout/cuda_types.cu"), precision,
             {}, stop_) {}

std::string DeviceProbe::run(KernelPlan plan, std::string_view name) {
  const std::stop_callback end_compilation(stop_, [&] { build_.abandon(); });
  Outcome outcome = build_.value().run(
      {.plan = std::move(plan)}, {.seconds = runtime_.options().timeout_seconds, .stop = stop_});
  return std::move(bytes_of_buffer(outcome.outputs, name));
}

std::vector<TypeLayout> DeviceProbe::layouts() {
  const std::string bytes = run(build_.prepare({}).plan, "layouts");
  std::vector<TypeLayout> found(bytes.size() / sizeof(TypeLayout));
  std::memcpy(static_cast<void*>(found.data()), bytes.data(), found.size() * sizeof(TypeLayout));
  return found;
}

std::string DeviceProbe::round_trip(const std::string& bytes) {
  KernelPlan plan = build_.prepare({.arguments = {{"count", {round_trip_count}}}}).plan;
  std::string& buffer = bytes_of_buffer(plan.buffers, "z");
  if (buffer.size() != bytes.size()) {
    throw Error(formatted("it has {} bytes, and the CUDA array {}", bytes.size(), buffer.size()));
  }
  buffer = bytes;
  return run(std::move(plan), "z");
}

void DeviceProbe::cast_at(int offset) {
  const double shift = offset / static_cast<double>(facts_of(build_.precision()).bytes);
  run(build_.prepare({.arguments = {{"shift", {shift}}}}).plan, "z");
}

}  // namespace argand
