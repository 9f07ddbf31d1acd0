#include "workers/cpu/serial_reference.hpp"

#include "support/stopwatch.hpp"
#include "workers/cpu/shared_library.hpp"

namespace argand {

KernelOutcome run_reference(const Program& program, KernelPlan plan) {
  const SharedLibrary library(program.code);
  auto* reference = library.function<void(void**, const double*)>("argand_reference");
  std::vector<void*> addresses;
  addresses.reserve(plan.buffers.size());
  for (NamedArray& buffer : plan.buffers) {
    // A short string lies inside its object, where a complex value would be misaligned.
    buffer.array.bytes.reserve(sizeof(std::string));
    addresses.push_back(buffer.array.bytes.data());
  }
  const Stopwatch stopwatch;
  reference(addresses.data(), reinterpret_cast<const double*>(plan.parameters.data()));
  const double milliseconds = stopwatch.milliseconds();
  std::erase_if(plan.buffers, [](const NamedArray& buffer) { return !buffer.is_output; });
  return {std::move(plan.buffers), {milliseconds}};
}

}  // namespace argand
