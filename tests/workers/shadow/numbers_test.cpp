// A warp's double-doubles against the C library's binary128.

#include <gmock/gmock.h>

#include <functional>

#include "base/random_bits.hpp"
#include "prelude/reference/functions.hpp"
#include "workers/shadow/numbers/quad.hpp"
#include "workers/shadow/numbers/warp_functions.hpp"

namespace argand::shadow {
namespace {

using Wide = reference::complex<Quad>;

/// Ordinary numbers, those beside the places where formulas go wrong, and the ends of the range.
class Draws {
 public:
  explicit Draws(bool is_hard) : is_hard_(is_hard) {}

  DoubleDouble next() {
    constexpr std::array edges{0.0,       1.0,        0.5,      2.0,     M_PI_2,    M_PI,
                               M_SQRT1_2, 1e6 * M_PI, 700.0,    1e4,     0x1p-1070, 0x1p-899,
                               0x1p-500,  0x1p500,    0x1p1020, HUGE_VAL};
    if (!is_hard_) return scaled_of(Quad{uniform(-4, 4)} / 3).digits;
    const double sign = bits() % 2 == 0 ? 1 : -1;
    const double edge = sign * edges.at(bits() % edges.size());
    const double small = std::ldexp(uniform(-1, 1), -static_cast<int>(bits() % 120));
    if (bits() % 4 == 0) return {small};
    const Scaled beside = scaled_of(edge * (1 + Quad{small}));
    return bits() % 2 == 0 || beside.steps != 0 ? DoubleDouble{edge} : beside.digits;
  }

 private:
  std::uint64_t bits() { return random_bits(1, drawn_++); }
  double uniform(double from, double to) { return std::lerp(from, to, random_share(1, drawn_++)); }

  bool is_hard_;
  std::uint64_t drawn_ = 0;
};

struct Case {
  std::string key;
  std::function<Wide(Wide z, Wide w)> wanted;
  /// Where the C library loses digits of the smaller part too.
  bool is_normwise = false;
  WarpFunction function = find_warp_function(key);
};

/// Says in how many lanes of a hundred the function gave an answer.
std::size_t expect_agreement(const Case& each, bool is_hard) {
  constexpr std::size_t warps = 100;
  Draws draws(is_hard);
  std::size_t answered = 0;
  for (std::size_t warp = 0; warp < warps; ++warp) {
    WarpArguments x;
    for (Truths& part : x) {
      for (unsigned lane = 0; lane < ptx::warp_size; ++lane) part.set(lane, draws.next());
      part = only(ordinary_lanes(part), part);
    }
    if (each.key == "pow zn") x[2] = each_lane({static_cast<double>(warp % 40) - 19});
    const auto [re, im] = each.function(x);
    for (const unsigned lane : ptx::EachLane{ordinary_lanes(re) & ordinary_lanes(im)}) {
      ++answered;
      const auto at = [&](const Truths& part) { return quad_of({part[lane]}); };
      const Wide wanted = each.wanted({at(x[0]), at(x[1])}, {at(x[2]), at(x[3])});
      for (const auto& [got, part] : {std::pair(at(re), wanted.real()), {at(im), wanted.imag()}}) {
        const Quad size = each.is_normwise ? abs(wanted) : ::fabs(part);
        if (::fabs(got - part) <= size * 0x1p-92 &&
            (part != 0 || got != 0 || ::signbit(got) == ::signbit(part)))
          continue;
        ADD_FAILURE() << std::hexfloat << each.key << " of " << x[0].high[lane] << ' '
                      << x[1].high[lane] << ' ' << x[2].high[lane] << ' ' << x[3].high[lane]
                      << " gives " << static_cast<double>(got) << ", off by "
                      << static_cast<double>(got - part);
        return 0;
      }
    }
  }
  return 100 * answered / (warps * ptx::warp_size);
}

void expect_agreement(std::span<const Case> cases) {
  for (const Case& each : cases) {
    ASSERT_NE(each.function, nullptr) << each.key;
    // Most of these draws are outside the domain of some real functions.
    EXPECT_GE(expect_agreement(each, false), each.key.find(" z") != std::string::npos ? 95 : 10)
        << each.key;
    EXPECT_GT(expect_agreement(each, true), 0) << each.key;
  }
}

class WarpNumbers : public testing::Test {
 protected:
  void SetUp() override {
    if (!ptx::has_avx2()) GTEST_SKIP() << "this processor has no AVX2";
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ARGAND_WANT(...)                    \
  [](Wide z, [[maybe_unused]] Wide w) {     \
    [[maybe_unused]] const auto [x, y] = z; \
    return Wide(__VA_ARGS__);               \
  }
#define ARGAND_OF_COMPLEX(name) {#name " z", ARGAND_WANT(reference::name(z))},
#define ARGAND_OF_REAL(name) {#name " x", ARGAND_WANT(::name(x))},
#define ARGAND_OF_WARP(...) false, [](const WarpArguments& x) { return ComplexTruths{__VA_ARGS__}; }
// NOLINTEND(bugprone-macro-parentheses)

TEST_F(WarpNumbers, ArithmeticIsRightOrGivesUp) {
  expect_agreement(std::vector<Case>{
      {"sum", ARGAND_WANT(x + y), ARGAND_OF_WARP(x[0] + x[1])},
      {"difference", ARGAND_WANT(x - y), ARGAND_OF_WARP(x[0] - x[1])},
      {"product", ARGAND_WANT(x * y), ARGAND_OF_WARP(x[0] * x[1])},
      {"quotient", ARGAND_WANT(x / y), ARGAND_OF_WARP(x[0] / x[1])},
      {"root", ARGAND_WANT(::sqrt(x)), ARGAND_OF_WARP(sqrt(x[0]))},
      {"least", ARGAND_WANT(x == y && ::signbit(y) ? y : std::min(x, y)),
       ARGAND_OF_WARP(fmin(x[0], x[1]))},
      {"sign", ARGAND_WANT(::copysign(x, y)), ARGAND_OF_WARP(copysign(x[0], x[1]))},
      {"floor", ARGAND_WANT(::floor(x)), ARGAND_OF_WARP(whole_numbers(x[0], ptx::Rounding::down))},
      {"nearest", ARGAND_WANT(::rint(x)),
       ARGAND_OF_WARP(whole_numbers(x[0], ptx::Rounding::nearest))},
      {"commutator", ARGAND_WANT(0),
       ARGAND_OF_WARP(fabs(multiply_add(x[0], x[1], x[1] * x[0], true)))}});
}

TEST_F(WarpNumbers, FunctionsAreRightOrGiveUp) {
  const auto sine_of_half_turns = [](Quad x) {
    const Quad whole = ::rint(x);
    return (::fmod(whole, Quad{2}) == 0 ? 1 : -1) * ::sin(::acos(Quad{-1}) * (x - whole));
  };
  // clang-format off
  expect_agreement(std::vector<Case>{
      ARGAND_ELEMENTARY_FUNCTIONS(ARGAND_OF_COMPLEX)
      ARGAND_OF_COMPLEX(log2) ARGAND_OF_COMPLEX(log10) ARGAND_OF_COMPLEX(abs) ARGAND_OF_COMPLEX(arg)
      ARGAND_OF_COMPLEX(expm1) ARGAND_OF_COMPLEX(log1p)
      ARGAND_OF_REAL(exp) ARGAND_OF_REAL(exp2) ARGAND_OF_REAL(expm1) ARGAND_OF_REAL(log)
      ARGAND_OF_REAL(log2) ARGAND_OF_REAL(log10) ARGAND_OF_REAL(log1p) ARGAND_OF_REAL(cbrt)
      ARGAND_OF_REAL(sin) ARGAND_OF_REAL(cos) ARGAND_OF_REAL(tan) ARGAND_OF_REAL(sinh)
      ARGAND_OF_REAL(cosh) ARGAND_OF_REAL(tanh) ARGAND_OF_REAL(asin) ARGAND_OF_REAL(acos)
      ARGAND_OF_REAL(atan) ARGAND_OF_REAL(asinh) ARGAND_OF_REAL(acosh) ARGAND_OF_REAL(atanh)
      {"exp10 x", ARGAND_WANT(::pow(Quad{10}, x))},
      {"pow xx", ARGAND_WANT(::pow(x, y))},
      {"atan2 xx", ARGAND_WANT(::atan2(x, y))},
      {"hypot xx", ARGAND_WANT(::hypot(x, y))},
      {"rhypot xx", ARGAND_WANT(1 / ::hypot(x, y))},
      {"sinpi x", [&](Wide z, Wide) { return Wide(sine_of_half_turns(z.real())); }},
      {"cospi x", [&](Wide z, Wide) { return Wide(sine_of_half_turns(0.5 - ::fabs(z.real()))); }},
      {"cis x", ARGAND_WANT(reference::cis(x))},
      {"polar xx", ARGAND_WANT(reference::polar(x, y))},
      {"accurate_mul zz", ARGAND_WANT(z * w), true},
      {"divide zz", ARGAND_WANT(z / w), true},
      {"divide xz", ARGAND_WANT(x / Wide(y, w.real()))},
      {"pow zz", ARGAND_WANT(pow(z, w)), true},
      {"pow zx", ARGAND_WANT(pow(z, w.real())), true},
      {"pow zn", ARGAND_WANT(pow(z, static_cast<int>(w.real()))), true}});
  // clang-format on
}

#undef ARGAND_OF_WARP
#undef ARGAND_OF_REAL
#undef ARGAND_OF_COMPLEX
#undef ARGAND_WANT

TEST(ScaledNumbers, KeepBinary128sRangeAndAllButItsLastBits) {
  for (int exponent = -16300; exponent < 16300; exponent += 25) {
    for (const Quad digits : {Quad{1}, Quad{-1} / 3, 1 - Quad{0x1p-113}, -1 - Quad{0x1p-112}}) {
      const Quad x = digits * ::exp2(static_cast<Quad>(exponent));
      const Quad bound = digits == Quad{-1} / 3 ? ::fabs(x) * 0x1p-106 : 0;
      EXPECT_TRUE(::fabs(quad_of(scaled_of(x)) - x) <= bound) << exponent;
    }
  }
}

}  // namespace
}  // namespace argand::shadow
