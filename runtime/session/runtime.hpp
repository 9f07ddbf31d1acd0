#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "base/lazy.hpp"
#include "compile/preview_compiler.hpp"
#include "execute/gpu_choice.hpp"
#include "execute/opinion.hpp"

namespace argand {

class DeviceKeeper;

constexpr double open_device_seconds = 60;

struct RuntimeOptions {
  std::optional<Backend> backend;  ///< The GPU if there is one, unless set.
  int architecture = 86;           ///< What to compile for without a GPU.
  double timeout_seconds = 10;
  GpuChoice gpu;
  double link_silence_seconds = 15;  ///< After this long without a word, a link is lost.
  Notify notify;  ///< Of a wait for a remote GPU, and of a fall-back to the CPU. May be empty.
  /// Set in a runtime's own options, so that another that is made from them shares its device.
  std::shared_ptr<DeviceKeeper> devices;
};

/// Where sketches run.
struct Device {
  Backend backend = Backend::cpu;
  std::string name;
  int architecture = 0;               ///< NVRTC's target.
  int driver_version = 0;             ///< 13000 for CUDA 13.0.
  std::string why_no_gpu;             ///< If the GPU was tried and can't be used.
  GpuChoice choice;                   ///< That opens this GPU again.
  std::vector<protocol::Card> cards;  ///< All those of its machine.
};

/// The processor's name and how many of its cores are used.
std::string cpu_name();

/// The compilers and the GPU that all open sketches share. Any thread may use it.
class Runtime {
 public:
  explicit Runtime(RuntimeOptions options);

  const RuntimeOptions& options() const { return options_; }

  /// The first call opens the GPU, which can take a second. Throws Error if the GPU was asked for
  /// and can't be used.
  const Device& device();
  DeviceKeeper& devices() const { return *options_.devices; }
  /// Never waits.
  int device_changes() const;

  DeviceCompiler& compiler() { return compiler_; }
  /// For builds that an edit must never wait behind.
  DeviceCompiler& background_compiler() { return background_compiler_; }
  PreviewCompiler& preview_compiler(int architecture);
  /// Throws LinkLost if `device` is no longer the one in use.
  std::shared_ptr<Worker> gpu_worker(const Device& device) const;

 private:
  RuntimeOptions options_;
  DeviceCompiler compiler_;
  DeviceCompiler background_compiler_;
  std::mutex preview_mutex_;
  std::map<int, PreviewCompiler> preview_compilers_;
};

}  // namespace argand
