#include "live/live_device.hpp"

#include <algorithm>
#include <utility>

#include "execute/link.hpp"
#include "execute/link_errors.hpp"
#include "session/device_keeper.hpp"

namespace argand {
namespace {

constexpr double first_retry_seconds = 1;
constexpr double longest_retry_seconds = 30;

std::string not_connected(const GpuChoice& choice) {
  return "there is no link to " + choice.place() + " yet.";
}

}  // namespace

LiveDevice::LiveDevice(Runtime& runtime, Wake wake)
    : runtime_(runtime), wake_(std::move(wake)), lane_(wake_) {
  const RuntimeOptions& options = runtime.options();
  if (options.backend == Backend::cpu) return;
  choice_ = options.gpu;
  // A local GPU opens so soon that sketches wait for it.
  if (!options.gpu.is_remote()) return;
  runtime_.devices().use_cpu(not_connected(options.gpu));
  choose(options.gpu);
}

void LiveDevice::choose(const std::optional<GpuChoice>& choice) {
  choice_ = choice;
  // Held across both, so that neither the old job's report nor the new one's is out of order.
  const std::scoped_lock lock(mutex_);
  status_ = {choice ? Phase::connecting : Phase::settled};
  lane_.submit([this, choice](const std::stop_token& stop) {
    try {
      // The first opening may be under way, and must not have the last word.
      runtime_.device();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): this choice replaces that one
    }
    if (!choice) {
      runtime_.devices().use_cpu("");
      return;
    }
    if (choice->is_remote()) runtime_.devices().use_cpu(not_connected(*choice));
    wake_();
    keep_connected(*choice, stop);
  });
}

void LiveDevice::keep_connected(const GpuChoice& choice, const std::stop_token& stop) {
  DeviceKeeper& devices = runtime_.devices();
  Phase phase = Phase::connecting;
  for (double delay = first_retry_seconds;; delay = std::min(2 * delay, longest_retry_seconds)) {
    try {
      const std::shared_ptr<Link> link =
          devices.use_gpu(choice, runtime_.compiler(), stop,
                          [&](const std::string& news) { report({phase, news}, stop); });
      report({}, stop);
      if (!link) return;
      const Stopwatch connected;
      devices.use_cpu(link->wait_until_lost(stop));
      if (connected.seconds() > longest_retry_seconds) delay = first_retry_seconds;
      phase = Phase::reconnecting;
      report({phase}, stop);
    } catch (const Error& error) {
      const auto* failure = dynamic_cast<const CannotConnect*>(&error);
      if (phase != Phase::reconnecting || failure == nullptr || !failure->may_pass) {
        devices.use_cpu(error.what());
        report({}, stop);
        return;
      }
      report({phase, error.what()}, stop);
    }
    pause_or_cancel(delay, stop);
  }
}

void LiveDevice::report(Status status, const std::stop_token& stop) {
  {
    const std::scoped_lock lock(mutex_);
    if (stop.stop_requested()) return;
    status_ = std::move(status);
  }
  wake_();
}

LiveDevice::Status LiveDevice::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

void LiveDevice::shut_down() {
  lane_.cancel();
  if (choice_ && choice_->is_remote()) runtime_.devices().use_cpu("");
}

}  // namespace argand
