#include "state/accuracy.hpp"

#include "support/harness.hpp"

namespace argand {
namespace {

std::string badge_for(Verdict verdict, ErrorSummary errors, bool against_truth = true,
                      Precision precision = Precision::float32) {
  return accuracy_of({std::move(verdict), errors, against_truth}, precision, true).words;
}

TEST(Accuracy, APassCountsTheDigitsOfTheWorstPoint) {
  const Verdict pass{Ruling::pass, "they agree"};
  EXPECT_EQ(badge_for(pass, {.max_ulp = 0.4}), "Right to 7 digits");
  EXPECT_EQ(badge_for(pass, {.max_ulp = 0.4}, false, Precision::float64), "Agrees to 15 digits");
  EXPECT_EQ(badge_for(pass, {.max_ulp = 100}), "Right to 4 digits");
  EXPECT_EQ(badge_for(pass, {.max_ulp = 1e6}), "Within rounding");
  EXPECT_EQ(badge_for(pass, {.max_ulp = 1, .mismatches = 1}), "Within rounding");
}

TEST(Accuracy, OnlyAPassIsCalledRight) {
  EXPECT_EQ(badge_for({Ruling::fail, "no", "", 1, 1000}, {.max_ulp = 1}), "Off at 1 point");
  EXPECT_EQ(badge_for({Ruling::fail, "no", "", 250, 1000}, {}), "Off at 25% of points");
  EXPECT_EQ(badge_for({Ruling::inconclusive, "itself"}, {}), "Inconclusive");
}

}  // namespace
}  // namespace argand
