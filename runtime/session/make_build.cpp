#include "session/make_build.hpp"

#include "session/kernel_build.hpp"
#include "session/map_build.hpp"

namespace argand {

SharedBuild make_build(Runtime& runtime, Sketch sketch, Precision precision,
                       const std::filesystem::path& host_file, const std::stop_token& stop) {
  if (!sketch.kernels)
    return std::make_shared<MapBuild>(runtime, std::move(sketch), precision, stop);
  return std::make_shared<KernelBuild>(runtime, std::move(sketch), precision, host_file, stop);
}

}  // namespace argand
