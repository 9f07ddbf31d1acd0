#include "workers/cpu/probed_batch.hpp"
#include "workers/cpu/rounding.hpp"

#include <cfenv>

namespace argand {
namespace {

template <class T>
void store_range_flags(const CpuBatch& batch,
                       const std::function<void(const CpuBatch&)>& evaluate) {
  for (long i = 0; i < batch.count; ++i) {
    T* parts = static_cast<T*>(batch.values) + 2 * i;
    CpuBatch one = batch;
    one.x += i;
    one.y += i * batch.y_step;
    one.count = 1;
    one.values = parts;
    std::feclearexcept(FE_ALL_EXCEPT);
    evaluate(one);
    const int raised = std::fetestexcept(FE_ALL_EXCEPT);
    parts[0] = (raised & (FE_OVERFLOW | FE_DIVBYZERO | FE_INVALID)) != 0 ? 1 : 0;
    parts[1] = (raised & FE_UNDERFLOW) != 0 ? 1 : 0;
  }
}

}  // namespace

void evaluate_with(Probing probing, const CpuBatch& batch,
                   const std::function<void(const CpuBatch&)>& evaluate) {
  if (probing == Probing::none) {
    evaluate(batch);
  } else if (probing == Probing::range_flags) {
    (batch.is_double ? store_range_flags<double> : store_range_flags<float>)(batch, evaluate);
  } else {
    const Rounding rounding(probing);
    evaluate(batch);
  }
}

}  // namespace argand
