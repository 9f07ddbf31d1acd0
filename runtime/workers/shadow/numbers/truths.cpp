#include "workers/shadow/numbers/truths.hpp"

#include <immintrin.h>

#include "workers/shadow/numbers/quad.hpp"

namespace argand::shadow {
namespace {

using ptx::lane_bits, ptx::Mask, ptx::warp_size;

const bool has_avx512 = __builtin_cpu_supports("avx512dq");

void visit_lanes(const auto& visit) {
#pragma omp simd
  for (unsigned lane = 0; lane < warp_size; ++lane) visit(lane);
}

[[gnu::target("avx2,fma"), gnu::flatten]] void by_fours(const auto& visit) { visit_lanes(visit); }
[[gnu::target("avx512dq,fma"), gnu::flatten]] void by_eights(const auto& visit) {
  visit_lanes(visit);
}

void for_each_lane(const auto& visit) { has_avx512 ? by_eights(visit) : by_fours(visit); }

/// `value_for` takes a lane.
void fill(Truths& result, const auto& value_for) {
  for_each_lane([&](unsigned lane) { result.set(lane, value_for(lane)); });
}

Truths made_of(const auto& value_for) {
  Truths result;
  fill(result, value_for);
  return result;
}

/// The compiler makes a poor job of a loop that gathers a mask.
template <int Test>
[[gnu::target("avx2")]] Mask lanes_where(const ptx::Lanes<double>& a, const ptx::Lanes<double>& b) {
  Mask lanes = 0;
#pragma GCC unroll 8
  for (unsigned i = 0; i < warp_size; i += 4) {
    const __m256d passes = _mm256_cmp_pd(_mm256_load_pd(&a[i]), _mm256_load_pd(&b[i]), Test);
    lanes |= static_cast<Mask>(_mm256_movemask_pd(passes)) << i;
  }
  return lanes;
}

DoubleDouble pick(bool is_first, DoubleDouble first, DoubleDouble second) {
  return {is_first ? first.high : second.high, is_first ? first.low : second.low};
}

DoubleDouble with_sign(DoubleDouble x, double sign) { return {sign * x.high, sign * x.low}; }

/// A binary128 for each lane, as SLEEF takes them.
struct alignas(64) Quads {
  /// The other lanes hold 1, which is quick for every function.
  void take(const Truths& x, Mask lanes) {
    for_each_lane([this, &x, lanes](unsigned i) {
      const QuadWords words = QuadWords::of(pick((lanes & lane_bits[i]) != 0, x[i], {1}));
      low[i] = words.low;
      high[i] = words.high;
    });
  }
  sleef::Numbers from(unsigned lane) { return {&low[lane], &high[lane]}; }

  ptx::Lanes<std::uint64_t> low;
  ptx::Lanes<std::uint64_t> high;
};

Truths by_sleef(const sleef::Function& function, const Truths& x, const Truths& y) {
  const bool has_two = &y != &x;
  const Mask lanes = ordinary_lanes(x) & (has_two ? ordinary_lanes(y) : ptx::all_lanes);
  Quads first;
  Quads second;
  first.take(x, lanes);
  if (has_two) second.take(y, lanes);
  const unsigned width = has_avx512 ? 8 : 4;
  for (unsigned i = 0; i < warp_size; i += width) {
    if ((lanes >> i & (ptx::lane_bit(width) - 1)) == 0) continue;
    (has_avx512 ? function.of_eight : function.of_four)(first.from(i),
                                                        (has_two ? second : first).from(i));
  }
  return made_of([&, lanes](unsigned i) {
    const QuadWords words{first.low[i], first.high[i]};
    // Any other zero may be an underflow, even of binary128.
    const double zero = x.high[i] == 0 ? std::bit_cast<double>(words.high) : NAN;
    const DoubleDouble value = pick(std::abs(words.exponent()) < ordinary_exponent, words.digits(),
                                    {words.is_zero() ? zero : NAN});
    return pick((lanes & lane_bits[i]) != 0, value, {NAN});
  });
}

}  // namespace

Truths each_lane(DoubleDouble x) {
  return made_of([=](unsigned) { return x; });
}

template <class T>
Truths widened(const T* values) {
  return made_of([=](unsigned lane) { return DoubleDouble{static_cast<double>(values[lane])}; });
}

template Truths widened(const float*);
template Truths widened(const double*);
template Truths widened(const int*);
template Truths widened(const unsigned*);

void copy_lanes(const Truths& from, Mask lanes, Truths& to) {
  if (lanes == ptx::all_lanes) return fill(to, [&](unsigned i) { return from[i]; });
  fill(to, [&, lanes](unsigned i) { return pick((lanes & lane_bits[i]) != 0, from[i], to[i]); });
}

Truths choose(Mask lanes, const Truths& yes, const Truths& no) {
  Truths result = no;
  copy_lanes(yes, lanes, result);
  return result;
}

Truths only(Mask lanes, const Truths& x) { return choose(lanes, x, each_lane({NAN})); }

[[gnu::target("avx2")]] Mask ordinary_lanes(const Truths& x) {
  Mask lanes = 0;
#pragma GCC unroll 8
  for (unsigned i = 0; i < warp_size; i += 4) {
    const __m256d size = _mm256_andnot_pd(_mm256_set1_pd(-0.0), _mm256_load_pd(&x.high[i]));
    const auto is_ordinary = (size == 0) | ((size >= least_ordinary) & (size < 1 / least_ordinary));
    lanes |= static_cast<Mask>(_mm256_movemask_pd(reinterpret_cast<__m256d>(is_ordinary))) << i;
  }
  return lanes;
}

[[gnu::target("avx2")]] Mask negative_lanes(const Truths& x) {
  Mask lanes = 0;
  for (unsigned i = 0; i < warp_size; i += 4)
    lanes |= static_cast<Mask>(_mm256_movemask_pd(_mm256_load_pd(&x.high[i]))) << i;
  return lanes;
}

Mask nan_lanes(const Truths& x) { return lanes_where<_CMP_UNORD_Q>(x.high, x.high); }

Mask zero_lanes(const Truths& x) {
  static constexpr Truths zeros{};
  return lanes_where<_CMP_EQ_OQ>(x.high, zeros.high);
}

Mask clearly_less(const Truths& a, const Truths& b) {
  return lanes_where<_CMP_LT_OQ>(a.high, b.high);
}

Mask equal_lanes(const Truths& a, const Truths& b) {
  return lanes_where<_CMP_EQ_OQ>(a.high, b.high) & lanes_where<_CMP_EQ_OQ>(a.low, b.low);
}

Truths operator-(const Truths& x) {
  return made_of([&](unsigned i) { return -x[i]; });
}

Truths operator+(const Truths& a, const Truths& b) {
  return made_of([&](unsigned i) { return a[i] + b[i]; });
}

Truths operator-(const Truths& a, const Truths& b) {
  return made_of([&](unsigned i) { return a[i] + -b[i]; });
}

Truths operator*(const Truths& a, const Truths& b) {
  return made_of([&](unsigned i) { return a[i] * b[i]; });
}

Truths operator/(const Truths& a, const Truths& b) {
  return made_of([&](unsigned i) { return a[i] / b[i]; });
}

Truths multiply_add(const Truths& a, const Truths& b, const Truths& c, bool negates_product,
                    bool negates_addend) {
  const double product_sign = negates_product ? -1 : 1;
  const double addend_sign = negates_addend ? -1 : 1;
  return made_of([&, product_sign, addend_sign](unsigned i) {
    return with_sign(a[i], product_sign) * b[i] + with_sign(c[i], addend_sign);
  });
}

Truths sqrt(const Truths& x) {
  return made_of([&](unsigned i) { return square_root(x[i]); });
}

Truths fabs(const Truths& x) {
  return made_of([&](unsigned i) { return with_sign(x[i], std::copysign(1.0, x.high[i])); });
}

Truths copysign(const Truths& size, const Truths& sign) {
  return only(ordinary_lanes(sign),
              choose(negative_lanes(size) ^ negative_lanes(sign), -size, size));
}

Truths whole_numbers(const Truths& x, ptx::Rounding rounding) {
  const auto rounded = [&](auto round) {
    return made_of([&](unsigned i) {
      // Only at a multiple of a half can `low` matter.
      const double doubt = 2 * x.high[i] == std::floor(2 * x.high[i]) ? x.low[i] : 0;
      return DoubleDouble{doubt == 0 ? round(x.high[i]) : NAN};
    });
  };
  if (rounding == ptx::Rounding::nearest)
    return rounded([](double a) { return std::nearbyint(a); });
  if (rounding == ptx::Rounding::down) return rounded([](double a) { return std::floor(a); });
  if (rounding == ptx::Rounding::up) return rounded([](double a) { return std::ceil(a); });
  return rounded([](double a) { return std::trunc(a); });
}

Truths fmin(const Truths& a, const Truths& b) {
  const Mask is_first = clearly_less(a, b) | (equal_lanes(a, b) & negative_lanes(a));
  return only(is_first | clearly_less(b, a) | equal_lanes(a, b), choose(is_first, a, b));
}

Truths fmax(const Truths& a, const Truths& b) { return -fmin(-a, -b); }

#define ARGAND_OF_ONE(name) \
  Truths name(const Truths& x) { return by_sleef(sleef::name, x, x); }
#define ARGAND_OF_TWO(name) \
  Truths name(const Truths& x, const Truths& y) { return by_sleef(sleef::name, x, y); }
ARGAND_SLEEF_OF_ONE(ARGAND_OF_ONE)
ARGAND_SLEEF_OF_TWO(ARGAND_OF_TWO)
#undef ARGAND_OF_TWO
#undef ARGAND_OF_ONE

}  // namespace argand::shadow
