#include "workers/shadow/numbers/warp_functions.hpp"

#include <map>
#include <numbers>

#include "prelude/reference/wide_real.hpp"
#include "workers/shadow/numbers/quad.hpp"

namespace argand::shadow::warp {
namespace {

using Complex = ComplexTruths;
using ptx::Mask;

const DoubleDouble pi = scaled_of(std::acos(Quad{-1})).digits;
const DoubleDouble log2_of_e = scaled_of(1 / std::log(Quad{2})).digits;
const DoubleDouble log10_of_e = scaled_of(1 / std::log(Quad{10})).digits;

Truths number(double x) { return each_lane({x}); }
Truths reciprocal(const Truths& x) { return number(1) / x; }
Truths norm(const Complex& z) { return multiply_add(z.re, z.re, z.im * z.im); }
Complex operator*(const Truths& x, const Complex& z) { return {x * z.re, x * z.im}; }
Complex swapped(const Complex& z) { return {z.im, z.re}; }

Complex operator*(const Complex& z, const Complex& w) {
  return {multiply_add(z.im, w.im, z.re * w.re, true), multiply_add(z.re, w.im, z.im * w.re)};
}

/// For a formula whose zeros may not have C's signs.
Complex without_zeros(const Complex& z) {
  return {only(~zero_lanes(z.re), z.re), only(~zero_lanes(z.im), z.im)};
}

/// For a sum of terms of that size, if it has kept all but ten of their bits.
Truths unless_cancelled(const Truths& sum, const Truths& size) {
  return only(~clearly_less(fabs(sum), fabs(size) * number(0x1p-10)), sum);
}

Complex divide(const Truths& x, const Complex& w) { return (x / norm(w)) * Complex{w.re, -w.im}; }

Complex divide(const Complex& z, const Complex& w) {
  const Complex product = z * Complex{w.re, -w.im};
  const Truths size = norm(w);
  return {product.re / size, product.im / size};
}

/// One tangent gives both parts in full, in half the time of a sine and a cosine.
Complex cis(const Truths& angle) {
  const Truths tangent = tan(only(clearly_less(fabs(angle), number(0x1p40)), angle));
  Mask is_negative = 0;
  for (const unsigned lane : ptx::EachLane{ordinary_lanes(tangent)}) {
    // The tangent's sign says which quarter turn this is in, even at its very end.
    const double half_turns =
        angle.high[lane] * std::numbers::inv_pi - std::copysign(0.25, tangent.high[lane]);
    const auto nearest = static_cast<std::int64_t>(half_turns + std::copysign(0.5, half_turns));
    is_negative |= static_cast<Mask>(nearest & 1) << lane;
  }
  const Truths size = reciprocal(sqrt(multiply_add(tangent, tangent, number(1))));
  const Truths cosine = choose(is_negative, -size, size);
  return {cosine, tangent * cosine};
}

/// cos(pi x) and sin(pi x), with the whole quarter turns taken off exactly.
Complex cis_of_half_turns(const Truths& x) {
  Truths whole = number(NAN);
  Mask is_odd = 0;
  Mask is_opposite = 0;
  for (const unsigned lane : ptx::EachLane{clearly_less(fabs(x), number(0x1p40))}) {
    const auto quarters =
        static_cast<std::int64_t>(2 * x.high[lane] + std::copysign(0.5, x.high[lane]));
    whole.high[lane] = static_cast<double>(quarters) / 2;
    is_odd |= static_cast<Mask>(quarters & 1) << lane;
    is_opposite |= static_cast<Mask>(quarters >> 1 & 1) << lane;
  }
  const auto [c, s] = cis((x - whole) * each_lane(pi));
  const Complex z{choose(is_odd, -s, c), choose(is_odd, c, s)};
  return without_zeros({choose(is_opposite, -z.re, z.re), choose(is_opposite, -z.im, z.im)});
}

/// cosh x and sinh x.
Complex hyperbolic(const Truths& x) {
  const Truths sine = sinh(x);
  return {sqrt(multiply_add(sine, sine, number(1))), sine};
}

Complex exp(const Complex& z) { return exp(z.re) * cis(z.im); }

Complex expm1(const Complex& z) {
  // e^x cos y - 1 = expm1(x) cos y - 2 sin^2(y/2)
  const auto [c, s] = cis(z.im * number(0.5));
  const Truths grown = expm1(z.re);
  const Truths fall = number(2) * s * s;
  return {unless_cancelled(grown * (number(1) - fall) - fall, fall),
          unless_cancelled(grown + number(1), number(1)) * number(2) * s * c};
}

Complex log(const Complex& z) {
  const Truths doubled = unless_cancelled(log(norm(z)), number(1));
  return {doubled * number(0.5), atan2(z.im, z.re)};
}

Complex log1p(const Complex& z) {
  // |1 + z|^2 - 1 = x (2 + x) + y^2
  const Truths square = z.im * z.im;
  const Truths excess = unless_cancelled(multiply_add(z.re, number(2) + z.re, square), square);
  return without_zeros({log1p(only(clearly_less(number(-0.99), excess), excess)) * number(0.5),
                        atan2(z.im, number(1) + z.re)});
}

Complex sqrt(const Complex& z) {
  const Truths large = sqrt((sqrt(norm(z)) + fabs(z.re)) * number(0.5));
  const Truths small = fabs(z.im) / (large + large);
  const Mask is_left = negative_lanes(z.re);
  return {choose(is_left, small, large), copysign(choose(is_left, large, small), z.im)};
}

Complex sinh(const Complex& z) {
  const Complex x = hyperbolic(z.re);
  const Complex y = cis(z.im);
  return {x.im * y.re, x.re * y.im};
}

Complex cosh(const Complex& z) {
  const Complex x = hyperbolic(z.re);
  const Complex y = cis(z.im);
  return {x.re * y.re, x.im * y.im};
}

Complex tanh(const Complex& z) {
  const Complex x = hyperbolic(z.re);
  const Complex y = cis(z.im);
  return reciprocal(norm({x.im, y.re})) * Complex{x.re * x.im, y.re * y.im};
}

/// Kahan's formulas (1987), which only add terms of one sign.
Complex asin(const Complex& z) {
  const Complex a = sqrt(Complex{number(1) - z.re, -z.im});
  const Complex b = sqrt(Complex{number(1) + z.re, z.im});
  return without_zeros({atan2(z.re, a.re * b.re - a.im * b.im), asinh(a.re * b.im - a.im * b.re)});
}

Complex acos(const Complex& z) {
  const Complex a = sqrt(Complex{number(1) - z.re, -z.im});
  const Complex b = sqrt(Complex{number(1) + z.re, z.im});
  return without_zeros({number(2) * atan2(a.re, b.re), asinh(b.re * a.im - b.im * a.re)});
}

Complex acosh(const Complex& z) {
  const Complex angle = acos(z);
  return {fabs(angle.im), copysign(angle.re, z.im)};
}

Complex atanh(const Complex& z) {
  const Truths x = fabs(z.re);
  const Truths gap = number(1) - x;
  const Truths square = z.im * z.im;
  const Truths size = log1p(number(4) * x / multiply_add(gap, gap, square)) * number(0.25);
  return without_zeros(
      {copysign(size, z.re), atan2(z.im + z.im, gap * (number(1) + x) - square) * number(0.5)});
}

Complex power(const Complex& z, const Complex& w) {
  const Complex exponent = without_zeros(w * log(z));
  // A long angle magnifies its own rounding.
  return exp(
      Complex{exponent.re, only(clearly_less(fabs(exponent.im), number(1024)), exponent.im)});
}

/// By squaring, for the lanes that have the first one's exponent.
Complex whole_power(const Complex& z, const Truths& exponents) {
  const Mask lanes = clearly_less(fabs(exponents), number(1024)) & ~zero_lanes(exponents);
  if (lanes == 0) return {number(NAN), number(NAN)};
  const double exponent = exponents.high[ptx::first_lane(lanes)];
  const auto count = static_cast<unsigned>(std::abs(exponent));
  Complex result = z;
  for (unsigned bit = std::bit_floor(count) / 2; bit != 0; bit /= 2)
    result = (count & bit) != 0 ? result * result * z : result * result;
  if (exponent < 0) result = divide(number(1), result);
  return without_zeros({only(equal_lanes(exponents, number(exponent)), result.re), result.im});
}

Complex result_of(const Complex& z) { return z; }
Complex result_of(const Truths& x) { return {x}; }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ARGAND_ROW(key, ...)                       \
  {key, [](const WarpArguments& x) {               \
     [[maybe_unused]] const Complex z{x[0], x[1]}; \
     [[maybe_unused]] const Complex w{x[2], x[3]}; \
     return result_of(__VA_ARGS__);                \
   }},
#define ARGAND_OF_REAL(name) ARGAND_ROW(#name " x", name(x[0]))
#define ARGAND_OF_REALS(name) ARGAND_ROW(#name " xx", name(x[0], x[1]))
#define ARGAND_OF_COMPLEX(name) ARGAND_ROW(#name " z", name(z))
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
const std::map<std::string_view, WarpFunction> functions{
    ARGAND_SLEEF_OF_ONE(ARGAND_OF_REAL)
    ARGAND_SLEEF_OF_TWO(ARGAND_OF_REALS)
    ARGAND_ROW("hypot xx", sqrt(norm(z)))
    ARGAND_ROW("rhypot xx", reciprocal(sqrt(norm(z))))
    ARGAND_ROW("cospi x", cis_of_half_turns(x[0]).re)
    ARGAND_ROW("sinpi x", cis_of_half_turns(x[0]).im)

    ARGAND_OF_COMPLEX(exp) ARGAND_OF_COMPLEX(expm1) ARGAND_OF_COMPLEX(log) ARGAND_OF_COMPLEX(log1p)
    ARGAND_OF_COMPLEX(sinh) ARGAND_OF_COMPLEX(cosh) ARGAND_OF_COMPLEX(tanh) ARGAND_OF_COMPLEX(sqrt)
    ARGAND_OF_COMPLEX(asin) ARGAND_OF_COMPLEX(acos) ARGAND_OF_COMPLEX(acosh) ARGAND_OF_COMPLEX(atanh)
    ARGAND_ROW("sin z", swapped(sinh(swapped(z))))
    ARGAND_ROW("cos z", cosh(Complex{-z.im, z.re}))
    ARGAND_ROW("tan z", swapped(tanh(swapped(z))))
    ARGAND_ROW("asinh z", swapped(asin(swapped(z))))
    ARGAND_ROW("atan z", swapped(atanh(swapped(z))))
    ARGAND_ROW("log2 z", each_lane(log2_of_e) * log(z))
    ARGAND_ROW("log10 z", each_lane(log10_of_e) * log(z))
    ARGAND_ROW("abs z", sqrt(norm(z)))
    ARGAND_ROW("arg z", atan2(z.im, z.re))
    ARGAND_ROW("cis x", cis(x[0]))
    ARGAND_ROW("polar xx", x[0] * cis(x[1]))
    ARGAND_ROW("accurate_mul zz", z * w)
    ARGAND_ROW("divide zz", divide(z, w))
    ARGAND_ROW("divide xz", divide(x[0], Complex{x[1], x[2]}))
    ARGAND_ROW("pow zz", power(z, w))
    ARGAND_ROW("pow zx", power(z, Complex{x[2], number(0)}))
    ARGAND_ROW("pow zn", whole_power(z, x[2]))};
// clang-format on

#undef ARGAND_OF_COMPLEX
#undef ARGAND_OF_REALS
#undef ARGAND_OF_REAL
#undef ARGAND_ROW

}  // namespace
}  // namespace argand::shadow::warp

namespace argand::shadow {

WarpFunction find_warp_function(std::string_view key) {
  const auto found = warp::functions.find(key);
  return found != warp::functions.end() ? found->second : nullptr;
}

}  // namespace argand::shadow
