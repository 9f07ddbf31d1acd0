// The little of the CUDA runtime that the GPU tests and the benchmark need.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#define ARGAND_CHECK_CUDA(call) library_test::check_cuda(call, #call)

namespace library_test {

inline void check_cuda(cudaError_t status, const std::string& call) {
  if (status != cudaSuccess) throw std::runtime_error(call + ": " + cudaGetErrorString(status));
}

inline bool has_device() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

inline const cudaDeviceProp& device_properties() {
  static const cudaDeviceProp properties = [] {
    cudaDeviceProp found{};
    ARGAND_CHECK_CUDA(cudaGetDeviceProperties(&found, 0));
    return found;
  }();
  return properties;
}

inline std::string device_name() { return device_properties().name; }

template <class T>
class device_array {
 public:
  explicit device_array(std::size_t size) : size_(size) {
    ARGAND_CHECK_CUDA(cudaMalloc(&data_, size * sizeof(T)));
    // NaN, so that an element that no thread wrote cannot pass for right.
    ARGAND_CHECK_CUDA(cudaMemset(data_, 0xff, size * sizeof(T)));
  }
  explicit device_array(const std::vector<T>& values) : device_array(values.size()) {
    ARGAND_CHECK_CUDA(cudaMemcpy(data_, values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }
  device_array(const device_array&) = delete;
  device_array& operator=(const device_array&) = delete;
  ~device_array() { cudaFree(data_); }

  T* data() const { return data_; }

  std::vector<T> to_host() const {
    ARGAND_CHECK_CUDA(cudaGetLastError());
    std::vector<T> values(size_);
    ARGAND_CHECK_CUDA(cudaMemcpy(values.data(), data_, size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  T* data_ = nullptr;
  std::size_t size_;
};

/// The GPU's time for whatever `launch` starts.
template <class Launch>
double device_milliseconds(Launch launch) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  ARGAND_CHECK_CUDA(cudaEventCreate(&start));
  ARGAND_CHECK_CUDA(cudaEventCreate(&stop));
  ARGAND_CHECK_CUDA(cudaEventRecord(start));
  launch();
  ARGAND_CHECK_CUDA(cudaGetLastError());
  ARGAND_CHECK_CUDA(cudaEventRecord(stop));
  ARGAND_CHECK_CUDA(cudaEventSynchronize(stop));
  float milliseconds = 0;
  ARGAND_CHECK_CUDA(cudaEventElapsedTime(&milliseconds, start, stop));
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
  return milliseconds;
}

}  // namespace library_test
