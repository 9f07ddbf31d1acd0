#include "base/parallel.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>

#include <future>

namespace argand {

void parallel_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
#ifdef __SANITIZE_THREAD__
  // It can't see how the packaged TBB synchronises, and would report every task as a race.
  auto first_half = std::async(std::launch::async, std::cref(work), 0, count / 2);
  work(count / 2, count);
  first_half.get();
#else
  using Range = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(Range(0, count), [&](const Range& range) { work(range.begin(), range.end()); });
#endif
}

int core_count() { return tbb::info::default_concurrency(); }

}  // namespace argand
