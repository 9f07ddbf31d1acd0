#pragma once

#include <cstddef>
#include <functional>

namespace argand {

/// Calls `work(first, last)` on all cores, for ranges that together cover 0 to `count`.
void parallel_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

int core_count();

}  // namespace argand
