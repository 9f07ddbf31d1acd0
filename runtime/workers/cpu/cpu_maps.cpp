#include "workers/cpu/cpu_maps.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "workers/cpu/flush_to_zero.hpp"
#include "workers/cpu/multiprecision.hpp"
#include "workers/cpu/original_routine.hpp"
#include "workers/cpu/probed_batch.hpp"
#include "workers/cpu/sandbox/sandbox.hpp"

namespace argand {

protocol::Done CpuMaps::load(const protocol::Load& request) try {
  cap_worker();
  program_ = request.program;
  // Before loading, which runs the sketch's static initialisers.
  if (program_.big_bits != 0) set_big_precision(program_.big_bits);
  library_.emplace(program_.code);
  if (!program_.original.arguments.empty()) return {};
  evaluate_ = library_->function<CpuEvaluate>("argand_evaluate");
  set_parameters_ = library_->function<CpuSetParameters>("argand_set_parameters");
  return {};
} catch (const Error& error) {
  // A sandboxed worker could not load it again.
  throw FatalError(error.what());
}

double CpuMaps::run(const Inputs& inputs, const std::vector<Point>& arguments, Probing probing) {
  if (!library_) throw Error("no sketch is loaded");
  const std::size_t value_bytes = 2 * facts_of(program_.precision).bytes;
  const std::size_t residual_bytes = program_.has_residuals ? 2 * sizeof(float) : 0;
  memory_.reserve(inputs.size() * (value_bytes + residual_bytes));
  std::byte* values = memory_.bytes().data();
  auto* residuals = reinterpret_cast<float*>(values + inputs.size() * value_bytes);
  std::optional<OriginalFunction> original;
  std::function<void(const CpuBatch&)> evaluate = [&](const CpuBatch& part) { evaluate_(&part); };
  if (program_.original.arguments.empty()) {
    set_parameters_(reinterpret_cast<const double*>(arguments.data()));
  } else {
    evaluate = std::ref(original.emplace(*library_, program_, arguments, inputs.size() > 1));
  }

  const auto evaluate_range = [&](std::size_t first, std::size_t last) {
    const FlushToZero flush(program_.flush_to_zero);
    while (first < last) {
      const std::size_t column = first % inputs.width();
      const std::size_t count = std::min(last - first, inputs.width() - column);
      const CpuBatch batch{.x = &inputs.x[column],
                           .y = &inputs.y[inputs.is_list ? column : first / inputs.width()],
                           .y_step = inputs.is_list ? 1 : 0,
                           .count = static_cast<long>(count),
                           .is_double = program_.precision == Precision::float64,
                           .values = values + first * value_bytes,
                           .residuals = program_.has_residuals ? residuals + 2 * first : nullptr};
      evaluate_with(probing, batch, evaluate);
      first += count;
    }
  };
  const Stopwatch stopwatch;
  if (program_.big_bits != 0 || original || inputs.size() == 1) {
    evaluate_range(0, inputs.size());
  } else {
    parallel_ranges(inputs.size(), evaluate_range);
  }
  return stopwatch.milliseconds();
}

protocol::Evaluate::Reply CpuMaps::evaluate(const protocol::Evaluate& request) {
  const double milliseconds = run(request.inputs, request.arguments, request.probing);
  return {.kernel_ms = milliseconds, .digits = take_reported_digits()};
}

protocol::Time::Reply CpuMaps::time(const protocol::Time& request) {
  double total = 0;
  for (int i = 0; i < request.launches; ++i) total += run(request.inputs, request.arguments);
  return {total / request.launches};
}

}  // namespace argand
