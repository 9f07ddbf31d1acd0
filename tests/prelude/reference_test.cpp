#include <gtest/gtest.h>

#include <complex>

#include "prelude/reference.hpp"

namespace {

using Double = argand::reference::complex<double>;
using Quad = argand::reference::complex<argand::reference::quad>;

TEST(ReferenceAdapter, GivesTheStandardLibrarysBits) {
  const volatile double x = 0.7;
  const Double z(x, -1.3);
  const std::complex<double> w(x, -1.3);
  for (const auto& [ours, theirs] : {std::pair(tan(z), tan(w)), std::pair(acosh(z), acosh(w)),
                                     std::pair(z / (z + 1), w / (w + 1.0))}) {
    EXPECT_EQ(ours.real(), theirs.real());
    EXPECT_EQ(ours.imag(), theirs.imag());
  }
}

TEST(ReferenceAdapter, KeepsTheLibrarysRules) {
  EXPECT_TRUE(pow(Double(0), Double(0)) == 1);
  EXPECT_TRUE(pow(Double(0, 2), -3) == 0.125_i);
  EXPECT_TRUE(std::signbit((Double(-1, -0.0) + 0).imag()));
  EXPECT_EQ(static_cast<double>(log1p(Quad(1e-300)).real()), 1e-300);
  EXPECT_EQ(static_cast<double>(expm1(Quad(0, 1e-100)).real()), -0.5e-200);
  static_assert(
      std::is_same_v<decltype(argand::reference::complex<float>() * 0.5 + 1_i)::value_type, float>);
}

TEST(CudaMath, ExtraFunctionsAreExactAtQuarterTurns) {
  EXPECT_EQ(sinpi(3.0), 0);
  EXPECT_EQ(sinpi(-0.5), -1);
  EXPECT_EQ(cospi(1.0), -1);
  EXPECT_NEAR(cospi(1.4), std::cos(1.4 * M_PI), 1e-15);
  EXPECT_EQ(max(1, 2.5), 2.5);
}

}  // namespace
