#pragma once

#include <pmmintrin.h>

namespace argand {

/// While it lives, this thread treats subnormal inputs and results as zero, if asked to.
class FlushToZero {
 public:
  explicit FlushToZero(bool enabled) : saved_(_mm_getcsr()) {
    if (enabled) _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
  }
  FlushToZero(const FlushToZero&) = delete;
  FlushToZero& operator=(const FlushToZero&) = delete;
  ~FlushToZero() { _mm_setcsr(saved_); }

 private:
  unsigned saved_;
};

}  // namespace argand
