#include "workers/cpu/serial_reference.hpp"

#include "base/stopwatch.hpp"
#include "workers/cpu/original_routine.hpp"

namespace argand {
namespace {

/// Returns its time in milliseconds.
double run_sketch_reference(const SharedLibrary& library, KernelPlan& plan) {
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
  return stopwatch.milliseconds();
}

}  // namespace

Outcome run_reference(const Program& program, KernelPlan plan) {
  const SharedLibrary library(program.code);
  const double milliseconds = program.original.arguments.empty()
                                  ? run_sketch_reference(library, plan)
                                  : run_original(library, program, plan);
  std::erase_if(plan.buffers, [](const NamedArray& buffer) { return !buffer.is_output; });
  return {std::move(plan.buffers), {milliseconds}};
}

}  // namespace argand
