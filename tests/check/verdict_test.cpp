#include "check/verdict.hpp"

#include "check/ulp.hpp"
#include "support/harness.hpp"

namespace argand {
namespace {

TEST(Verdicts, AnyDifferenceFailsAndTooLittleEvidenceNeverPasses) {
  const auto ruling = [](const Tally& tally, Coverage coverage) {
    return decide(tally, coverage, "the truth").ruling;
  };
  using enum Coverage;
  EXPECT_EQ(ruling({.agreeing = 1}, whole), Ruling::pass);
  EXPECT_EQ(ruling({.agreeing = 999, .differing = 1}, sample), Ruling::fail);
  EXPECT_EQ(ruling({.differing = 1, .set_aside = 999}, sample), Ruling::fail);
  EXPECT_EQ(ruling({}, sample), Ruling::inconclusive);
  EXPECT_EQ(ruling({.agreeing = 5, .set_aside = 5}, sample), Ruling::pass);
  EXPECT_EQ(ruling({.agreeing = 5, .set_aside = 6}, sample), Ruling::inconclusive);
  EXPECT_EQ(ruling({.agreeing = 999, .set_aside = 1}, whole), Ruling::inconclusive);
  EXPECT_FALSE(decide({}, sample, "the truth").remedy.empty());
}

TEST(Verdicts, ValuesThatAreNotFiniteMustBeSoInTheSameWay) {
  const auto differ = [](Point a, Point b) {
    const auto is_mismatch = [](Point x, Point y) {
      return error_of(x, y, {}, Precision::float32, Measure::normwise).is_mismatch();
    };
    EXPECT_EQ(is_mismatch(a, b), is_mismatch(b, a));
    return is_mismatch(a, b);
  };
  const double inf = HUGE_VAL;
  EXPECT_TRUE(differ({inf, 0}, {-inf, 0}));
  EXPECT_TRUE(differ({inf, inf}, {inf, -inf}));
  EXPECT_TRUE(differ({inf, 0}, {0, inf}));
  EXPECT_TRUE(differ({NAN, 0}, {inf, 0}));
  EXPECT_TRUE(differ({NAN, 0}, {0, inf}));
  EXPECT_TRUE(differ({inf, NAN}, {inf, inf}));
  EXPECT_FALSE(differ({inf, 1}, {inf, 2}));
  EXPECT_FALSE(differ({inf, NAN}, {inf, 0}));
  EXPECT_FALSE(differ({NAN, NAN}, {NAN, 0}));
}

}  // namespace
}  // namespace argand
