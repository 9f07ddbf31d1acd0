#include "session/runtime.hpp"

#include "base/format.hpp"
#include "base/parallel.hpp"
#include "base/processor.hpp"
#include "session/device_keeper.hpp"

namespace argand {

std::string cpu_name() {
  const std::string name = processor_fact("model name");
  const std::string model = name.empty() ? "CPU" : "CPU: " + name;
  return formatted("{}, {} {}", model, core_count(), core_count() == 1 ? "core" : "cores");
}

Runtime::Runtime(RuntimeOptions options) : options_(std::move(options)) {
  if (options_.backend == Backend::cpu) options_.devices.reset();
  if (!options_.devices) options_.devices = std::make_shared<DeviceKeeper>(options_);
}

const Device& Runtime::device() { return devices().device(compiler_); }

int Runtime::device_changes() const { return devices().changes(); }

PreviewCompiler& Runtime::preview_compiler(int architecture) {
  const std::scoped_lock lock(preview_mutex_);
  return preview_compilers_[architecture];
}

std::shared_ptr<Worker> Runtime::gpu_worker(const Device& device) const {
  return devices().gpu_worker(device);
}

}  // namespace argand
