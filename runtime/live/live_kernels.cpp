#include "live/live_kernels.hpp"

namespace argand {

void run_kernels(const KernelRequest& request, const std::stop_token& stop,
                 const KernelTask::Publish& publish) {
  Runner runner(request.build, request.settings,
                {.seconds = request.timeout_seconds, .stop = stop});
  publish(runner.run());
  runner.add_references(nullptr);
  if (request.wants_verdict) {
    publish(runner.run());
    runner.add_verdict({});
  }
  publish(std::move(runner.run()));
}

}  // namespace argand
