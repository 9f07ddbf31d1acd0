#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <stop_token>

#include "execute/kernel_protocol.hpp"
#include "session/kernel_planning.hpp"
#include "session/runtime.hpp"

namespace argand {

/// A kernel sketch that NVRTC has accepted, and whose launches suit its kernels. Its CPU programs
/// are built when they are first needed, and any thread may use it.
class KernelBuild {
 public:
  /// `host_file` has a `reference` to use in place of the sketch's. Throws SourceError.
  KernelBuild(Runtime& runtime, Sketch sketch, Precision precision,
              std::filesystem::path host_file = {}, const std::stop_token& stop = {});

  const Sketch& sketch() const { return sketch_; }
  const Device& device() const { return device_; }
  const DeviceCode& device_code() const { return device_code_; }
  Precision precision() const { return precision_; }
  /// What building for the chosen back end took. It must have run.
  double compile_ms() const { return compile_ms_; }
  /// That of a launch, counted through the groups.
  KernelInfo kernel_info(std::size_t launch) const;

  KernelPlan plan(const JobSettings& settings) const;

  // These throw SourceError, Error or Cancelled.
  protocol::LaunchKernels::Reply run_on_gpu(KernelPlan plan, const std::stop_token& stop);
  Outcome run_on_cpu(KernelPlan plan, const std::stop_token& stop);
  /// Has only the outputs that `reference` names.
  Outcome run_reference(KernelPlan plan, const std::stop_token& stop);

  /// Builds it, if there is one.
  bool has_reference() { return reference().has_value(); }
  /// The file that `reference` is in.
  std::string reference_file() const;

  /// Ends any compilation in progress, because a newer build has taken over.
  void abandon() { abandoned_.request_stop(); }

 private:
  struct Reference {
    std::string code;
    std::vector<std::size_t> buffers;
    OriginalCall call;
  };

  const std::optional<Reference>& reference();
  Reference reference_from(const Original& original);
  void check_bindings(const Arguments& arguments) const;
  Program program_of(std::string code) const;
  template <class Request>
  Request::Reply call(Worker& worker, const Request& request, std::string_view role,
                      const std::stop_token& stop) const;

  Runtime& runtime_;
  const Device& device_;
  Sketch sketch_;
  Precision precision_;
  std::filesystem::path host_file_;
  DeviceCode device_code_;
  std::vector<protocol::DeviceKernel> kernels_;
  std::atomic<double> compile_ms_;
  std::stop_source abandoned_;
  Lazy<std::string> emulated_code_;
  Lazy<std::optional<Reference>> reference_;
};

using SharedKernelBuild = std::shared_ptr<KernelBuild>;

}  // namespace argand
