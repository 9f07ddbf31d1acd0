// Stands in for cub::BlockReduce. As in CUB, only thread 0's result means anything, and using the
// storage again takes a barrier.
#pragma once

#include "../../cub_common.cuh"

namespace cub {

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS,
};

template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1>
class BlockReduce {
  static constexpr int threads = X * Y * Z;

 public:
  struct TempStorage {
    detail::Slots<T, (threads + warpSize - 1) / warpSize> warp_totals;
  };

  BlockReduce() : storage_(detail::private_storage<TempStorage>()) {}
  explicit BlockReduce(TempStorage& storage) : storage_(storage) {}

  template <class Operation>
  T Reduce(T value, Operation operation, int valid = threads) {
    detail::require_block(threads);
    valid = min(valid, threads);
    const int rank = detail::thread_rank();
    const int lane = detail::lane();
    value = detail::reduce_lanes(detail::lanes_in_block(threads), lane, warpSize,
                                 valid - (rank - lane), value, operation);
    if (lane == 0) storage_.warp_totals[rank / warpSize] = value;
    __syncthreads();
    for (int warp = 1; rank == 0 && warp * warpSize < valid; ++warp) {
      value = operation(value, storage_.warp_totals[warp]);
    }
    return value;
  }
  template <int Count, class Operation>
  T Reduce(const T (&items)[Count], Operation operation) {
    return Reduce(detail::reduce_items(items, operation), operation);
  }

  T Sum(T value, int valid = threads) { return Reduce(value, detail::Plus(), valid); }
  template <int Count>
  T Sum(const T (&items)[Count]) {
    return Reduce(items, detail::Plus());
  }

 private:
  TempStorage& storage_;
};

}  // namespace cub
