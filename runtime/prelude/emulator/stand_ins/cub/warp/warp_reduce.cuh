// Stands in for cub::WarpReduce. As in CUB, only the first lane's result means anything.
#pragma once

#include "../../cub_common.cuh"

namespace cub {

template <class T, int Width = 32>
class WarpReduce {
 public:
  struct TempStorage {};

  explicit WarpReduce(TempStorage&) {}

  template <class Operation>
  T Reduce(T value, Operation operation, int valid = Width) {
    // Only a width that is a power of two divides the warp into groups.
    const unsigned first = std::has_single_bit(unsigned{Width}) ? detail::lane() & -Width : 0;
    return detail::reduce_lanes(detail::low_lanes(Width) << first, detail::lane() - first, Width,
                                valid, value, operation);
  }
  template <int Count, class Operation>
  T Reduce(const T (&items)[Count], Operation operation) {
    return Reduce(detail::reduce_items(items, operation), operation);
  }

  T Sum(T value, int valid = Width) { return Reduce(value, detail::Plus(), valid); }
  template <int Count>
  T Sum(const T (&items)[Count]) {
    return Reduce(items, detail::Plus());
  }
};

}  // namespace cub
