#pragma once

#include "base/environment.hpp"
#include "base/installation.hpp"
#include "support/harness.hpp"

namespace argand {

/// The variable with which a worker loads mock_driver.c in place of NVIDIA's driver.
inline const std::string& mock_driver_variable() {
  static const ScratchFolder folder;
  static const std::string variable = [] {
    const Installation& files = installation();
    const ProcessResult built = run_process(
        {files.c_compiler, "-shared", "-fPIC", "-I", files.cuda_include,
         files.data / "tests/execute/remote/mock_driver.c", "-o", folder.path() / "libcuda.so.1"},
        Deadline(120));
    if (!built.status.succeeded()) throw Error(built.output);
    const std::string rest = environment_value("LD_LIBRARY_PATH");
    return "LD_LIBRARY_PATH=" + folder.path().string() + (rest.empty() ? "" : ":" + rest);
  }();
  return variable;
}

/// A worker command for a mock GPU with these MOCK_ settings.
inline Command mock_worker(const std::vector<std::string>& settings = {}) {
  Command command{"env", mock_driver_variable()};
  command.insert(command.end(), settings.begin(), settings.end());
  command.push_back(installation().programs / "argand-worker");
  return command;
}

/// It means the same to the mock driver as to a real one, or to the CPU.
constexpr std::string_view square_sketch = R"(/* argand
[params]
mode = 0
*/
complex f(complex z) {
  if (mode == 1) *(volatile int*)8 = 0;
#ifdef __CUDA_ARCH__  // A GPU's compiler removes a loop that has no effect.
  for (long long start = clock64(); mode == 2 && clock64() - start < 10000000000;) {}
#else
  for (volatile int forever = mode; forever == 2;) {}
#endif
  return z * z;
}
)";

}  // namespace argand
