#include "workers/cpu/fourier.hpp"

// Its own FFT needs no other library.
#define ARMA_DONT_USE_WRAPPER
#define ARMA_DONT_USE_BLAS
#define ARMA_DONT_USE_LAPACK
#define ARMA_DONT_USE_ARPACK
#define ARMA_DONT_USE_SUPERLU
#define ARMA_DONT_USE_FFTW3
#include <armadillo>
#include <cstring>
#include <numeric>
#include <ranges>

#include "workers/arb/wide_fourier.hpp"

namespace argand {
namespace {

using argand::transform_axes;
using Sizes = std::vector<long long>;

/// Calls `visit` with the place of each element of one transform, in C order.
template <class Visit>
void for_each_element(const Transform& transform, const Transform::Layout& side, long long number,
                      Visit visit) {
  Sizes sizes = transform.sizes_of(side);
  Sizes extents = side.extents;
  sizes.insert(sizes.begin(), 3 - sizes.size(), 1);
  extents.insert(extents.begin(), 3 - extents.size(), 1);
  const std::size_t bytes = transform.type_of(side).bytes();
  for (long long i = 0; i < sizes[0]; ++i) {
    for (long long j = 0; j < sizes[1]; ++j) {
      for (long long k = 0; k < sizes[2]; ++k) {
        const long long index = (i * extents[1] + j) * extents[2] + k;
        visit(i * sizes[1] + j, k, (number * side.distance + index * side.stride) * bytes);
      }
    }
  }
}

/// Forwards, along every axis of one array in C order.
void transform_axes(std::span<std::complex<double>> array, std::span<const long long> sizes) {
  arma::cx_mat values(array.data(), array.size(), 1);
  // Each turn transforms the axis that runs fastest, and makes it the slowest.
  for (const arma::uword size : std::views::reverse(sizes)) {
    values.reshape(size, values.n_elem / size);
    // Armadillo would transform a single row along its length.
    if (size > 1) values = arma::fft(values);
    arma::inplace_strans(values);
  }
  std::ranges::copy(values, array.begin());
}

/// The elements are of type `Stored`, and the work is done in `Real`.
template <class Stored, class Real>
void transform_in(const Transform& transform, const std::byte* input, std::byte* output) {
  const Sizes& sizes = transform.sizes;
  const long long width = sizes.back();
  const long long count = std::accumulate(sizes.begin(), sizes.end(), 1LL, std::multiplies());
  // The inverse is the forward transform of the conjugate, conjugated.
  const Real sign = transform.is_inverse ? -1 : 1;
  std::vector<std::complex<Real>> results(transform.batch * count);
  for (long long number = 0; number < transform.batch; ++number) {
    const auto values = std::span(results).subspan(number * count, count);
    for_each_element(transform, transform.input, number, [&](auto run, auto along, auto place) {
      std::array<Stored, 2> z{};
      std::memcpy(z.data(), input + place, transform.input.is_real ? sizeof(Stored) : sizeof z);
      // A term of the missing half is the conjugate of one here, and has the same real part.
      const Real terms = transform.output.is_real && along != 0 && 2 * along != width ? 2 : 1;
      values[run * width + along] = {terms * z[0], terms * sign * z[1]};
    });
    transform_axes(values, sizes);
  }
  for (long long number = 0; number < transform.batch; ++number) {
    for_each_element(transform, transform.output, number, [&](auto run, auto along, auto place) {
      const std::complex<Real> value = results[number * count + run * width + along];
      const std::array z{static_cast<Stored>(value.real()),
                         static_cast<Stored>(sign * value.imag())};
      std::memcpy(output + place, z.data(), transform.output.is_real ? sizeof(Stored) : sizeof z);
    });
  }
}

}  // namespace

void transform_on_cpu(const Transform& transform, const std::byte* input, std::byte* output) {
  if (transform.precision == Format::float32)
    return transform_in<float, double>(transform, input, output);
  if (transform.precision == Format::float64)
    return transform_in<double, double>(transform, input, output);
  transform_in<__float128, __float128>(transform, input, output);
}

}  // namespace argand
