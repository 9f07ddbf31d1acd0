#include "base/parallel.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>

namespace argand {

void parallel_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
  using Range = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(Range(0, count), [&](const Range& range) { work(range.begin(), range.end()); });
}

int core_count() { return tbb::info::default_concurrency(); }

}  // namespace argand
