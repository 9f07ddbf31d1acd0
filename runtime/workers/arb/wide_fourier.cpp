#include "workers/arb/wide_fourier.hpp"

#include "base/parallel.hpp"
#include "workers/arb/flint.hpp"

namespace argand {
namespace {

/// Transforms one line of an array after another.
class LineTransform {
 public:
  explicit LineTransform(long size) : size_(size), balls_(ARGAND_FLINT(_acb_vec_init)(2 * size)) {
    ARGAND_FLINT(acb_dft_precomp_init)(plan_, size, bits);
    mpfr_init2(number_, bits);
  }
  LineTransform(const LineTransform&) = delete;
  LineTransform& operator=(const LineTransform&) = delete;
  ~LineTransform() {
    mpfr_clear(number_);
    clear_plan_(plan_);
    clear_balls_(balls_, 2 * size_);
  }

  void operator()(std::complex<__float128>* first, std::size_t stride) {
    for (long i = 0; i < size_; ++i) {
      set(acb_realref(balls_ + i), first[i * stride].real());
      set(acb_imagref(balls_ + i), first[i * stride].imag());
    }
    acb_struct* results = balls_ + size_;
    ARGAND_FLINT(acb_dft_precomp)(results, balls_, plan_, bits);
    for (long i = 0; i < size_; ++i)
      first[i * stride] = {get(acb_realref(results + i)), get(acb_imagref(results + i))};
  }

 private:
  static constexpr long bits = 128;

  void set(arb_ptr part, __float128 x) {
    mpfr_set_float128(number_, x, MPFR_RNDN);
    ARGAND_FLINT(arf_set_mpfr)(arb_midref(part), number_);
  }
  __float128 get(arb_ptr part) {
    ARGAND_FLINT(arf_get_mpfr)(number_, arb_midref(part), MPFR_RNDN);
    return mpfr_get_float128(number_, MPFR_RNDN);
  }

  decltype(&acb_dft_precomp_clear) clear_plan_ = ARGAND_FLINT(acb_dft_precomp_clear);
  decltype(&_acb_vec_clear) clear_balls_ = ARGAND_FLINT(_acb_vec_clear);
  long size_;
  acb_ptr balls_;
  acb_dft_pre_t plan_;
  mpfr_t number_;
};

}  // namespace

void transform_axes(std::span<std::complex<__float128>> array, std::span<const long long> sizes) {
  std::size_t stride = array.size();
  for (const std::size_t size : sizes) {
    stride /= size;
    parallel_ranges(array.size() / size, [&](std::size_t first, std::size_t last) {
      LineTransform transform(static_cast<long>(size));
      for (std::size_t line = first; line < last; ++line)
        transform(&array[line / stride * stride * size + line % stride], stride);
    });
  }
}

}  // namespace argand
