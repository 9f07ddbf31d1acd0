#include "workers/gpu/gpu_maps.hpp"

#include <array>

namespace argand {
namespace {

void upload_as(Precision precision, const std::vector<double>& values, DeviceBuffer& buffer) {
  with_real_type(precision, [&]<class T>(T) {
    const std::vector<T> converted(values.begin(), values.end());
    buffer.upload(std::as_bytes(std::span(converted)));
  });
}

std::size_t output_bytes(const Program& program, const Inputs& inputs) {
  return inputs.size() * 2 * facts_of(program.precision).bytes;
}

}  // namespace

protocol::Done GpuMaps::load(const protocol::Load& request) {
  gpu_.open();
  for (const std::uint64_t id : request.no_longer_needed) programs_.erase(id);
  programs_.try_emplace(request.id, request.program);
  return {};
}

const GpuMaps::Loaded& GpuMaps::prepare(std::uint64_t id, const Inputs& inputs,
                                        std::span<const Point> arguments) {
  const Loaded& loaded = programs_.at(id);
  set_parameters(loaded.module, loaded.program, arguments);
  upload_as(loaded.program.precision, inputs.x, x_);
  upload_as(loaded.program.precision, inputs.y, y_);
  values_.reserve(output_bytes(loaded.program, inputs));
  return loaded;
}

void GpuMaps::launch(const Loaded& loaded, const Inputs& inputs, int mode) {
  CUdeviceptr x = x_.address();
  CUdeviceptr y = y_.address();
  CUdeviceptr values = values_.address();
  auto width = static_cast<unsigned>(inputs.width());
  std::array<void*, 5> arguments{&x, &y, &width, &mode, &values};
  ARGAND_CUDA(cuLaunchKernel, loaded.kernel,
              (width + protocol::map_block_size - 1) / protocol::map_block_size,
              static_cast<unsigned>(inputs.height()), 1, protocol::map_block_size, 1, 1, 0, nullptr,
              arguments.data(), nullptr);
}

protocol::Evaluate::Reply GpuMaps::evaluate(const protocol::Evaluate& request) {
  const Loaded& loaded = prepare(request.id, request.inputs, request.arguments);
  const double kernel_ms =
      time_on_gpu([&] { launch(loaded, request.inputs, request.inputs.is_list ? 1 : 0); });
  return {kernel_ms, gpu_.download(values_, output_bytes(loaded.program, request.inputs))};
}

protocol::Time::Reply GpuMaps::time(const protocol::Time& request) {
  const Loaded& loaded = prepare(request.id, request.inputs, request.arguments);
  // The untimed launch keeps the GPU busy while the timed ones are queued behind it.
  launch(loaded, request.inputs, request.repeats);
  const double total = time_on_gpu([&] {
    for (int i = 0; i < request.launches; ++i) launch(loaded, request.inputs, request.repeats);
  });
  return {total / request.launches};
}

}  // namespace argand
