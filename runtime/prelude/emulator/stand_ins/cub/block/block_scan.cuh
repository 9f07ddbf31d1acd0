// Stands in for cub::BlockScan. As in CUB, using the storage again takes a barrier.
#pragma once

#include "../../cub_common.cuh"

namespace cub {

enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

/// Each function takes one item a thread or an array of them. Its optional last argument is a T,
/// which receives the block's total, or a functor that maps that total to the block's prefix.
template <class T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1>
class BlockScan {
  static constexpr int threads = X * Y * Z;

  template <class Operation>
  static constexpr bool combines = std::is_invocable_v<Operation, T, T>;
  template <class Items>
  using Input = std::conditional_t<std::is_array_v<Items>, const Items&, const T&>;

 public:
  struct TempStorage {
    /// What precedes each thread, and then the block's total.
    detail::Slots<T, threads + 1> prefixes;
    detail::Slots<T, 1> block_prefix;
  };

  BlockScan() : storage_(detail::private_storage<TempStorage>()) {}
  explicit BlockScan(TempStorage& storage) : storage_(storage) {}

  template <class Items, class... Last>
  void InclusiveSum(Input<Items> in, Items& out, Last&... last) {
    InclusiveScan(in, out, detail::Plus(), last...);
  }
  template <class Items, class... Last>
  void ExclusiveSum(Input<Items> in, Items& out, Last&... last) {
    ExclusiveScan(in, out, T{}, detail::Plus(), last...);
  }

  template <class Items, class Operation, class... Last>
    requires combines<Operation>
  void InclusiveScan(Input<Items> in, Items& out, Operation operation, Last&... last) {
    scan<true, Items>(in, out, nullptr, operation, last...);
  }
  template <class Items, class Operation, class... Last>
    requires combines<Operation>
  void InclusiveScan(Input<Items> in, Items& out, T initial, Operation operation, Last&... last) {
    scan<true, Items>(in, out, &initial, operation, last...);
  }
  template <class Items, class Operation, class... Last>
    requires combines<Operation>
  void ExclusiveScan(Input<Items> in, Items& out, Operation operation, Last&... last) {
    scan<false, Items>(in, out, nullptr, operation, last...);
  }
  template <class Items, class Operation, class... Last>
    requires combines<Operation>
  void ExclusiveScan(Input<Items> in, Items& out, T initial, Operation operation, Last&... last) {
    scan<false, Items>(in, out, &initial, operation, last...);
  }

 private:
  template <bool Inclusive, class Items, class Operation, class... Last>
  void scan(Input<Items> in, Items& out, const T* initial, Operation operation, Last&... last) {
    constexpr int count = sizeof(Items) / sizeof(T);
    const auto& items = reinterpret_cast<const T(&)[count]>(in);
    const unsigned rank = detail::thread_rank();
    scan_totals(detail::reduce_items(items, operation), operation);
    ((initial = finish(last, initial)), ...);

    // With no initial value nothing precedes the first item, whose exclusive result is undefined.
    T running = rank > 0 ? storage_.prefixes[rank] : initial ? *initial : items[0];
    if (rank > 0 && initial) running = operation(*initial, running);
    for (int i = 0; i < count; ++i) {
      const T next = rank > 0 || i > 0 || initial ? operation(running, items[i]) : items[i];
      reinterpret_cast<T*>(&out)[i] = Inclusive ? next : running;
      running = next;
    }
  }

  template <class Operation>
  void scan_totals(T own, Operation operation) {
    detail::require_block(threads);
    auto& prefixes = storage_.prefixes;
    prefixes[detail::thread_rank() + 1] = own;
    __syncthreads();
    for (int i = 1; detail::thread_rank() == 0 && i < threads; ++i) {
      prefixes[i + 1] = operation(prefixes[i], prefixes[i + 1]);
    }
    __syncthreads();
  }

  const T* finish(T& total, const T* initial) {
    total = storage_.prefixes[threads];
    return initial;
  }

  /// The whole first warp calls the functor, and thread 0's answer counts.
  template <class Callback>
  const T* finish(Callback& callback, const T*) {
    if (detail::thread_rank() < warpSize) {
      const T prefix = callback(T(storage_.prefixes[threads]));
      if (detail::thread_rank() == 0) storage_.block_prefix[0] = prefix;
    }
    __syncthreads();
    return &storage_.block_prefix[0];
  }

  TempStorage& storage_;
};

}  // namespace cub
