#include "live/live_kernels.hpp"

#include "session/kernel_run.hpp"

namespace argand {

std::unique_ptr<KernelTask> make_kernel_task(const Wake& wake) {
  return std::make_unique<KernelTask>(
      wake, [](const KernelRequest& request, const std::stop_token& stop, const auto& publish) {
        const KernelPlan plan = request.build->plan(request.settings);
        KernelRun run = run_kernels(request.build, plan, stop);
        publish(run);
        add_reference(run, plan, stop);
        publish(std::move(run));
      });
}

}  // namespace argand
