#include <cfloat>
#include <cmath>

#include "check/code_diff.hpp"
#include "check/digits.hpp"
#include "check/error_map.hpp"
#include "check/timing.hpp"
#include "render/colouring.hpp"
#include "support/harness.hpp"

namespace argand {
namespace {

constexpr Precision f32 = Precision::float32;
constexpr Precision f64 = Precision::float64;

Array field_of(std::size_t width, const std::vector<Point>& values) {
  Array array = array_of(values, f64);
  array.shape = {values.size() / width, width};
  return array;
}

TEST(Ulp, NormwiseUsesTheLargerPartAndPerComponentEachOwn) {
  const Point reference{1, 0x1p-10};
  const Point value{1 + 3 * 0x1p-23, 0x1p-10 + 4 * 0x1p-23};
  EXPECT_EQ(error_of(value, reference, {}, f32, Measure::normwise).ulps, 5);
  EXPECT_EQ(error_of(value, reference, {}, f32, Measure::per_component).ulps, 4096);
  EXPECT_EQ(error_of(reference, reference, {0.25, 0}, f32, Measure::normwise).ulps, 0.25);
  EXPECT_EQ(error_of({DBL_TRUE_MIN, 0}, {}, {}, f64, Measure::normwise).ulps, 1);
  EXPECT_EQ(error_of({1, 0}, {}, {}, f64, Measure::normwise).ulps, DBL_MAX);
}

TEST(ErrorMap, CountsMismatchesApartAndFindsTheWorst) {
  const Grid grid{{{0, 0}, 1}, 5, 1};
  const Picture value{
      grid,
      {},
      1,
      field_of(5, {{1, 0}, {1 + 0x1p-49, 0}, {NAN, 0}, {HUGE_VAL, 0}, {1 + 0x1p-52, 0}})};
  const Picture reference{
      grid, {}, 1, field_of(5, {{1, 0}, {1, 0}, {1, 0}, {HUGE_VAL, 0}, {1, 0}})};
  const ErrorSummary summary = compare(value, reference, Measure::normwise).summary;
  EXPECT_EQ(summary.max_ulp, 8);
  EXPECT_EQ(summary.median_ulp, 1);
  EXPECT_EQ(summary.worst_input, (Point{-1, 0}));
  EXPECT_EQ(summary.mismatches, 1U);
  EXPECT_EQ(summary.mismatch_input, (Point{0, 0}));
  EXPECT_THAT(summary.histogram, testing::ElementsAre(1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0));
}

TEST(ErrorMap, ACoarsePictureIsComparedAtItsOwnPoints) {
  const Grid grid{{}, 5, 1};
  const Picture fine{grid, {}, 1, field_of(5, {{1, 0}, {9, 0}, {9, 0}, {9, 0}, {2, 0}})};
  const Picture coarse{grid, {}, 4, field_of(2, {{1, 0}, {2, 0}})};
  EXPECT_THAT(compare(fine, coarse, Measure::normwise).ulps, testing::ElementsAre(0, 0));
  EXPECT_THAT(compare(coarse, fine, Measure::normwise).ulps, testing::ElementsAre(0, 0));
}

TEST(Digits, AreMarkedByTheSizeOfTheError) {
  const auto marked = [](float value, float truth, Base base) {
    return mark_digits(value, truth, f32, base).bracketed();
  };
  EXPECT_EQ(marked(1.25F, 1.25F, Base::decimal), "1.25000000e+00");
  EXPECT_EQ(marked(1.25F, 1.251F, Base::decimal), "1.25[000000]e+00");
  EXPECT_EQ(marked(0.99999994F, 1, Base::decimal), "9.99999[940]e-01");
  EXPECT_EQ(marked(0x1.234p0F, 0x1.235p0F, Base::hex), "0x1.23[4000]p+0");
  EXPECT_EQ(marked(NAN, 1, Base::decimal), "[nan]");
  EXPECT_EQ(marked(-0.0F, 0, Base::hex), "[-0x0.000000p+0]");
}

TEST(Timing, ADifferenceWithinTheNoiseIsNone) {
  const Timing steady = summarise({10, 10.1, 9.9, 10, 50});
  EXPECT_EQ(steady.median_ms, 10);
  EXPECT_EQ(speed_verdict(summarise({10.1, 10.1, 10.1, 10.1, 10.1}), steady),
            "no measurable difference");
  EXPECT_EQ(speed_verdict(summarise({8, 9, 10.5, 12, 13}), steady), "no measurable difference");
  EXPECT_EQ(speed_verdict(summarise({8, 10, 24, 40, 50}), steady), "too noisy to tell");
  EXPECT_EQ(speed_verdict(summarise({15, 15, 15, 15, 15}), steady), "1.50x slower");
  EXPECT_EQ(speed_verdict(summarise({5, 5}), steady), "too few runs to tell");
}

TEST(Timing, WarmsUpAndThenTakesTurns) {
  std::string order;
  const auto contender = [&](char name, double milliseconds) {
    return [&order, name, milliseconds](int) {
      const bool is_cold = order.find(name) == std::string::npos;
      order += name;
      return is_cold ? 1000 : milliseconds;
    };
  };
  const std::vector<Timing> timings =
      time_interleaved(std::vector<Timed>{contender('a', 1), contender('b', 2)});
  EXPECT_THAT(order, testing::StartsWith("ab"
                                         "ab"
                                         "ba"
                                         "ab"));
  EXPECT_EQ(timings[1].median_ms, 2);
  EXPECT_EQ(timings[1].spread_ms, 0);
}

TEST(CodeDiff, AlignsOpcodesAndTellsDegreesOfLikeness) {
  const Listing a{{"FMUL R1, R2"}, {"FADD R3, R1"}, {"EXIT"}};
  const Listing reordered{{"FADD R3, R1"}, {"FMUL R1, R2"}, {"EXIT"}};
  const Listing longer{{"FMUL R4, R2"}, {"@P0 BRA x"}, {"FADD R5, R4"}, {"EXIT"}};
  EXPECT_EQ(likeness(a, a), Likeness::identical);
  EXPECT_EQ(likeness(a, reordered), Likeness::same_operations);
  EXPECT_EQ(likeness(a, longer), Likeness::different);
  using testing::FieldsAre;
  EXPECT_THAT(diff(a, longer), testing::ElementsAre(FieldsAre(0, 0), FieldsAre(-1, 1),
                                                    FieldsAre(1, 2), FieldsAre(2, 3)));
  const MachineCode first{{}, reordered};
  const MachineCode second{{}, a};
  EXPECT_THAT(find_likenesses({{"x", &first}, {"y", &second}, {"z", &second}, {"none"}}),
              testing::ElementsAre(testing::HasSubstr("y has the same operations as x"),
                                   testing::HasSubstr("z has the same machine code as y")));
}

TEST(Colouring, HueIsPhaseLightnessIsModulusAndSpecialValuesHaveMarks) {
  const auto colour = [](Point z) { return colour_values(field_of(1, {z})).at(0, 0); };
  const auto light = [&](Point z) { return colour(z).red + colour(z).green + colour(z).blue; };
  EXPECT_GT(colour({1, 0}).red, colour({1, 0}).green + 60);
  EXPECT_GT(colour({-1, 0}).blue, colour({-1, 0}).red + 60);
  EXPECT_LT(light({1e-3, 0}), light({1, 0}));
  EXPECT_LT(light({1, 0}), light({1e3, 0}));
  // Beyond a float's range a double still has its phase.
  EXPECT_GT(colour({1e300, 1}).red, colour({1e300, 1}).blue);
  EXPECT_GT(colour({1e-320, 0}).red, colour({1e-320, 0}).blue);
  EXPECT_EQ(colour({NAN, 1}), nan_mark(0, 0));
  EXPECT_EQ(colour({NAN, -HUGE_VAL}), infinity_mark(0, 0));
  EXPECT_NE(nan_mark(0, 0), infinity_mark(0, 0));
}

}  // namespace
}  // namespace argand
