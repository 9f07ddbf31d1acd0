// Signed zeros, branch cuts, infinities and NaNs: Annex G of C23.

#include <numbers>

#include "support/error.hpp"
#include "support/expect.hpp"
#include "support/inputs.hpp"

namespace library_test {
namespace {

using argand::complex;
using enum function;
constexpr double pi = std::numbers::pi;

template <class T>
class library_special : public testing::Test {
 protected:
  static complex<T> at(function f, complex<double> z, complex<double> w = {}) {
    return evaluate(f, arguments<T>{complex<T>(z), complex<T>(w)});
  }
};
TYPED_TEST_SUITE(library_special, precisions);

/// Where the standard leaves the sign of a part open.
enum class open_sign { none, real, imag, both };

struct rule {
  function f;
  complex<double> z;
  complex<double> want;
  open_sign open = open_sign::none;
};

/// Clause G.6, for the upper half-plane; symmetry gives the rest. 2 stands for any positive finite
/// number, and has a positive sine and a negative cosine.
std::vector<rule> annex_g() {
  using enum open_sign;
  // clang-format off
  return {
    {acos, {0, 0}, {pi / 2, -0.0}},      {acos, {-0.0, 0}, {pi / 2, -0.0}},
    {acos, {0, nan}, {pi / 2, nan}},     {acos, {2, inf}, {pi / 2, -inf}},
    {acos, {2, nan}, {nan, nan}},        {acos, {-inf, 2}, {pi, -inf}},
    {acos, {inf, 2}, {0, -inf}},         {acos, {-inf, inf}, {3 * pi / 4, -inf}},
    {acos, {inf, inf}, {pi / 4, -inf}},  {acos, {inf, nan}, {nan, inf}, imag},
    {acos, {nan, 2}, {nan, nan}},        {acos, {nan, inf}, {nan, -inf}},
    {acos, {1, 0}, {0, -0.0}},           {acos, {-1, 0}, {pi, -0.0}},

    {acosh, {0, 0}, {0, pi / 2}},        {acosh, {2, inf}, {inf, pi / 2}},
    {acosh, {0, nan}, {nan, pi / 2}, imag}, {acosh, {2, nan}, {nan, nan}},
    {acosh, {-inf, 2}, {inf, pi}},       {acosh, {inf, 2}, {inf, 0}},
    {acosh, {-inf, inf}, {inf, 3 * pi / 4}}, {acosh, {inf, inf}, {inf, pi / 4}},
    {acosh, {-inf, nan}, {inf, nan}},    {acosh, {nan, 2}, {nan, nan}},
    {acosh, {nan, inf}, {inf, nan}},     {acosh, {1, 0}, {0, 0}},

    {asinh, {0, 0}, {0, 0}},             {asinh, {2, inf}, {inf, pi / 2}},
    {asinh, {2, nan}, {nan, nan}},       {asinh, {inf, 2}, {inf, 0}},
    {asinh, {inf, inf}, {inf, pi / 4}},  {asinh, {inf, nan}, {inf, nan}},
    {asinh, {nan, 0}, {nan, 0}},         {asinh, {nan, 2}, {nan, nan}},
    {asinh, {nan, inf}, {inf, nan}, real},

    {atanh, {0, 0}, {0, 0}},             {atanh, {0, nan}, {0, nan}},
    {atanh, {1, 0}, {inf, 0}},           {atanh, {2, inf}, {0, pi / 2}},
    {atanh, {2, nan}, {nan, nan}},       {atanh, {inf, 2}, {0, pi / 2}},
    {atanh, {inf, inf}, {0, pi / 2}},    {atanh, {inf, nan}, {0, nan}},
    {atanh, {nan, 2}, {nan, nan}},       {atanh, {nan, inf}, {0, pi / 2}, real},

    {cosh, {0, 0}, {1, 0}},              {cosh, {0, inf}, {nan, 0}, imag},
    {cosh, {0, nan}, {nan, 0}, imag},    {cosh, {2, inf}, {nan, nan}},
    {cosh, {2, nan}, {nan, nan}},        {cosh, {inf, 0}, {inf, 0}},
    {cosh, {inf, 2}, {-inf, inf}},       {cosh, {inf, inf}, {inf, nan}, real},
    {cosh, {inf, nan}, {inf, nan}},      {cosh, {nan, 0}, {nan, 0}, imag},
    {cosh, {nan, 2}, {nan, nan}},

    {sinh, {0, 0}, {0, 0}},              {sinh, {0, inf}, {0, nan}, real},
    {sinh, {0, nan}, {0, nan}, real},    {sinh, {2, inf}, {nan, nan}},
    {sinh, {2, nan}, {nan, nan}},        {sinh, {inf, 0}, {inf, 0}},
    {sinh, {inf, 2}, {-inf, inf}},       {sinh, {inf, inf}, {inf, nan}, real},
    {sinh, {inf, nan}, {inf, nan}, real}, {sinh, {nan, 0}, {nan, 0}},
    {sinh, {nan, 2}, {nan, nan}},

    {tanh, {0, 0}, {0, 0}},              {tanh, {0, inf}, {0, nan}},
    {tanh, {2, inf}, {nan, nan}},        {tanh, {0, nan}, {0, nan}},
    {tanh, {2, nan}, {nan, nan}},        {tanh, {inf, 2}, {1, -0.0}},
    {tanh, {inf, inf}, {1, 0}, imag},    {tanh, {inf, nan}, {1, 0}, imag},
    {tanh, {nan, 0}, {nan, 0}},          {tanh, {nan, 2}, {nan, nan}},

    {exp, {0, 0}, {1, 0}},               {exp, {-0.0, 0}, {1, 0}},
    {exp, {2, inf}, {nan, nan}},         {exp, {2, nan}, {nan, nan}},
    {exp, {inf, 0}, {inf, 0}},           {exp, {-inf, 2}, {-0.0, 0}},
    {exp, {inf, 2}, {-inf, inf}},        {exp, {-inf, inf}, {0, 0}, both},
    {exp, {inf, inf}, {inf, nan}, real}, {exp, {-inf, nan}, {0, 0}, both},
    {exp, {inf, nan}, {inf, nan}, real}, {exp, {nan, 0}, {nan, 0}},
    {exp, {nan, 2}, {nan, nan}},

    {log, {-0.0, 0}, {-inf, pi}},        {log, {0, 0}, {-inf, 0}},
    {log, {2, inf}, {inf, pi / 2}},      {log, {2, nan}, {nan, nan}},
    {log, {-inf, 2}, {inf, pi}},         {log, {inf, 2}, {inf, 0}},
    {log, {-inf, inf}, {inf, 3 * pi / 4}}, {log, {inf, inf}, {inf, pi / 4}},
    {log, {-inf, nan}, {inf, nan}},      {log, {nan, 2}, {nan, nan}},
    {log, {nan, inf}, {inf, nan}},       {log, {1, 0}, {0, 0}},

    {sqrt, {0, 0}, {0, 0}},              {sqrt, {-0.0, 0}, {0, 0}},
    {sqrt, {2, inf}, {inf, inf}},        {sqrt, {nan, inf}, {inf, inf}},
    {sqrt, {2, nan}, {nan, nan}},        {sqrt, {-inf, 2}, {0, inf}},
    {sqrt, {inf, 2}, {inf, 0}},          {sqrt, {-inf, nan}, {nan, inf}, imag},
    {sqrt, {inf, nan}, {inf, nan}},      {sqrt, {nan, 2}, {nan, nan}},

    // The library's own functions follow from exp and log.
    {expm1, {0, 0}, {0, 0}},             {expm1, {-inf, 2}, {-1, 0}},
    {expm1, {inf, 0}, {inf, 0}},         {expm1, {2, inf}, {nan, nan}},
    {log1p, {0, 0}, {0, 0}},             {log1p, {-1, 0}, {-inf, 0}},
    {log1p, {-2, 0}, {0, pi}},           {log1p, {nan, inf}, {inf, nan}},
    {log2, {0, 0}, {-inf, 0}},           {log2, {8, 0}, {3, 0}},
    {log10, {inf, 2}, {inf, 0}},         {log10, {1000, 0}, {3, 0}},
    {cis, {0, 0}, {1, 0}},               {cis, {0, inf}, {nan, nan}},
    {polar, {inf, 0}, {inf, 0}},         {polar, {inf, 2}, {-inf, inf}},
    {reciprocal, {2, 0}, {0.5, -0.0}},   {reciprocal, {inf, 2}, {0, -0.0}},
  };
  // clang-format on
}

TYPED_TEST(library_special, values_follow_annex_g) {
  for (const rule& r : annex_g()) {
    for (const bool mirrored : {false, true}) {
      const complex<double> z = mirrored ? conj(r.z) : r.z;
      const complex<TypeParam> want(mirrored ? conj(r.want) : r.want);
      complex<TypeParam> got = this->at(r.f, z);
      if (r.open == open_sign::real || r.open == open_sign::both)
        got.real(std::copysign(got.real(), want.real()));
      if (r.open == open_sign::imag || r.open == open_sign::both)
        got.imag(std::copysign(got.imag(), want.imag()));
      EXPECT_TRUE(identical(got, want)) << name_of(r.f) << describe(z);
    }
  }
}

TYPED_TEST(library_special, symmetries_hold_to_the_bit) {
  const auto times_i = [](complex<double> z) { return complex<double>(-z.imag(), z.real()); };
  for (const arguments<TypeParam>& input : sample_inputs<TypeParam>(exp, 3'000, 2)) {
    const complex<double> z = input.z;
    SCOPED_TRACE(describe(z));
    for (const function f :
         {sqr, reciprocal, sqrt, exp,  expm1, log,  log2, log10, log1p, sin,  cos,
          tan, sinh,       cosh, tanh, asin,  acos, atan, asinh, acosh, atanh}) {
      ASSERT_TRUE(identical(this->at(f, conj(z)), conj(this->at(f, z)))) << name_of(f);
    }
    for (const function f : {cos, cosh}) ASSERT_TRUE(identical(this->at(f, -z), this->at(f, z)));
    ASSERT_TRUE(identical(this->at(cos, z), this->at(cosh, times_i(z))));
    for (const auto& [circular, hyperbolic] :
         {std::pair{sin, sinh}, {tan, tanh}, {asin, asinh}, {atan, atanh}}) {
      ASSERT_TRUE(identical(this->at(hyperbolic, -z), -this->at(hyperbolic, z)));
      ASSERT_TRUE(identical(this->at(circular, z), -times_i(this->at(hyperbolic, times_i(z)))));
    }
  }
}

TYPED_TEST(library_special, signs_on_the_axes_and_cuts_are_those_of_mpc) {
  for (const function f : {sqrt, exp, log, log2, log10, arg, sin, cos, tan, sinh, cosh, tanh, asin,
                           acos, atan, asinh, acosh, atanh}) {
    for (const double along : {-5.0, -2.0, -1.0, -0.5, 0.5, 1.0, 2.0, 5.0}) {
      for (const complex<double> z :
           {complex<double>(along, 0), {along, -0.0}, {0, along}, {-0.0, along}}) {
        const complex<TypeParam> got = this->at(f, z);
        const precise want = truth(f, {z, {}});
        EXPECT_EQ(std::signbit(got.real()), std::signbit(want.real())) << name_of(f) << describe(z);
        EXPECT_EQ(std::signbit(got.imag()), std::signbit(want.imag())) << name_of(f) << describe(z);
      }
    }
  }
}

// Clause G.5.1.
TYPED_TEST(library_special, products_and_quotients_keep_infinities) {
  for (const auto& [z, w] : special_inputs<TypeParam>(div)) {
    const complex<TypeParam> product = this->at(accurate_mul, z, w);
    const complex<TypeParam> quotient = this->at(div, z, w);
    const auto fails = [&](const char* rule) {
      ADD_FAILURE() << rule << describe(z) << describe(w);
    };
    if ((isinf(z) && !isnan(w) && w != 0) || (isinf(w) && !isnan(z) && z != 0)) {
      if (!isinf(product)) fails("infinity times nonzero");
    }
    if (isinf(z) && w == 0 && !isnan(product)) fails("infinity times zero");
    if (isinf(z) && isfinite(w) && !isinf(quotient)) fails("infinity over finite");
    if (isfinite(z) && isinf(w) && quotient != 0) fails("finite over infinity");
    if (!isnan(z) && z != 0 && w == 0 && !isinf(quotient)) fails("nonzero over zero");
    if (((isinf(z) && isinf(w)) || (z == 0 && w == 0)) && !isnan(quotient)) fails("indeterminate");
    if (isfinite(z) && isnan(w) && !(isnan(product) && isnan(quotient))) fails("NaN");
  }
}

TYPED_TEST(library_special, an_infinite_part_outranks_nan) {
  EXPECT_TRUE(identical(this->at(abs, {nan, -inf}), inf));
  EXPECT_TRUE(identical(this->at(abs, {nan, 2}), nan));
  EXPECT_TRUE(identical(this->at(abs, {-0.0, 0}), 0));
  EXPECT_TRUE(identical(argand::proj(complex<TypeParam>(nan, -inf)), {inf, -0.0}));
  EXPECT_TRUE(identical(argand::proj(complex<TypeParam>(1, -2)), {1, -2}));
  for (const complex<TypeParam> z : special_values<TypeParam>()) {
    EXPECT_EQ(isinf(z), std::isinf(z.real()) || std::isinf(z.imag()));
    EXPECT_EQ(isfinite(z), std::isfinite(z.real()) && std::isfinite(z.imag()));
    EXPECT_EQ(isfinite(z) + isinf(z) + isnan(z), 1);
  }
}

TYPED_TEST(library_special, rare_paths_keep_the_sign_of_a_zero_quotient) {
  EXPECT_TRUE(identical(this->at(div, {6, -0.0}, 3), {2, -0.0}));
  EXPECT_TRUE(identical(this->at(div, {0, 6}, {-3, -0.0}), {-0.0, -2}));
  EXPECT_TRUE(identical(this->at(real_div, {-inf, 1}, 1), {-0.0, -0.0}));
}

TYPED_TEST(library_special, powers_at_zero_and_infinity) {
  for (const function f : {pow, pow_real, pow_int}) {
    SCOPED_TRACE(name_of(f));
    for (const complex<TypeParam> z : special_values<TypeParam>()) {
      EXPECT_TRUE(identical(this->at(f, z, 0), 1)) << describe(z);
      if (z == 0 || isinf(z)) {
        EXPECT_TRUE(isinf(this->at(f, z, z == 0 ? -3 : 3))) << describe(z);
        EXPECT_EQ(this->at(f, z, z == 0 ? 3 : -3), 0) << describe(z);
      }
    }
    EXPECT_TRUE(isnan(this->at(f, {nan, 1}, 2)));
  }
  EXPECT_EQ(this->at(pow, 0, {2, 1}), 0);
  EXPECT_EQ(this->at(pow, 1, {inf, nan}), 1);
  EXPECT_EQ(this->at(pow_real, 0.5, inf), 0);
  EXPECT_TRUE(isinf(this->at(pow_real, 3, std::numeric_limits<TypeParam>::max())));
}

TYPED_TEST(library_special, powers_take_the_side_of_the_cut) {
  EXPECT_GT(this->at(pow_real, {-4, 0}, 0.5).imag(), 0);
  EXPECT_LT(this->at(pow_real, {-4, -0.0}, 0.5).imag(), 0);
  EXPECT_TRUE(identical(this->at(pow_real, {4, -0.0}, 0.5), {2, -0.0}));
}

TYPED_TEST(library_special, integer_powers_are_exact_where_they_can_be) {
  using limits = std::numeric_limits<long long>;
  const complex<TypeParam> i(0, 1);
  EXPECT_EQ(this->at(pow_int, {1, 2}, 5), complex<TypeParam>(41, -38));
  EXPECT_EQ(this->at(pow_int, {1, 1}, -4), -0.25);
  EXPECT_EQ(argand::pow(i, limits::max()), -i);
  EXPECT_EQ(argand::pow(2 * i, limits::min()), 0);
  EXPECT_TRUE(isinf(argand::pow(2 * i, ~0ULL)));
}

}  // namespace
}  // namespace library_test
