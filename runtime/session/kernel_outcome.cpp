#include "session/kernel_outcome.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/errors.hpp"
#include "execute/wire.hpp"

namespace argand {

void check_outcome(const Outcome& outcome, const KernelPlan& plan, std::size_t times) {
  const auto is_time = [](double ms) { return std::isfinite(ms) && ms >= 0; };
  if (outcome.launch_ms.size() != times || !std::ranges::all_of(outcome.launch_ms, is_time)) {
    wire::throw_malformed();
  }
  for (const NamedArray& output : outcome.outputs) {
    const auto buffer = std::ranges::find(plan.buffers, output.name, &NamedArray::name);
    const auto layout = [](const Array& array) {
      return std::tuple(array.type, array.shape, array.bytes.size());
    };
    if (buffer == plan.buffers.end() || layout(buffer->array) != layout(output.array)) {
      wire::throw_malformed();
    }
  }
}

}  // namespace argand
