#include <numbers>

#include "live/animation.hpp"
#include "live/live_contour.hpp"
#include "live/live_picture.hpp"
#include "numbers/resolution.hpp"
#include "support/harness.hpp"

namespace argand {
namespace {

using Number = std::complex<double>;
using testing::HasSubstr;
using enum Obstacle::Kind;

constexpr Number two_pi_i{0, 2 * std::numbers::pi};

class Contours : public testing::TestWithParam<Precision> {
 protected:
  static ContourResult along(const Contour& contour, const std::function<Number(Number)>& f) {
    const auto sampler = [&](std::span<const Point> points) {
      std::vector<Point> values;
      for (const Point z : points)
        values.push_back(round_to(GetParam(), to_point(f(to_std(round_to(GetParam(), z))))));
      return values;
    };
    return integrate_contour(contour, sampler, GetParam());
  }

  /// The estimate must cover the error, and still be of use.
  static void expect_integral(const ContourResult& result, Number exact, double looser = 1) {
    ASSERT_TRUE(result.integral) << testing::PrintToString(caveats_of(result));
    EXPECT_LE(std::abs(to_std(*result.integral) - exact), result.error);
    EXPECT_LE(result.error, looser * (GetParam() == Precision::float32 ? 2e-4 : 1e-12));
  }

  static void expect_obstacle(const ContourResult& result, Obstacle::Kind kind, Number place) {
    EXPECT_FALSE(result.count);
    ASSERT_EQ(result.obstacles.size(), 1) << testing::PrintToString(caveats_of(result));
    EXPECT_EQ(result.obstacles[0].kind, kind) << caveats_of(result)[0];
    EXPECT_LT(std::abs(to_std(result.obstacles[0].place) - place), 1e-3);
  }

  const Contour unit = Contour::circle({0, 0}, 1);
  const Contour square = Contour::path({{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}, true);
};

TEST_P(Contours, GiveResiduesAndCounts) {
  for (const Contour& contour : {unit, square}) {
    const ContourResult simple = along(contour, [](Number z) { return 1.0 / z; });
    expect_integral(simple, two_pi_i);
    EXPECT_EQ(simple.count, -1);
    const ContourResult mixed = along(contour, [](Number z) { return z * z * z / (z - 0.5); });
    expect_integral(mixed, two_pi_i / 8.0);
    EXPECT_EQ(mixed.count, 2);
    expect_integral(along(contour, [](Number z) { return exp(1.0 / z); }), two_pi_i);
  }
}

TEST_P(Contours, LoseNoTurnOfAFastPhase) {
  for (const int n : {61, 64, 976, 1024, 5000})
    EXPECT_EQ(along(unit, [n](Number z) { return pow(z, n); }).count, n);
}

TEST_P(Contours, TellWhichSideANearPoleIsOn) {
  const ContourResult inside = along(unit, [](Number z) { return 1.0 / (z - Number(0, 0.999)); });
  expect_integral(inside, two_pi_i, 100);
  EXPECT_EQ(inside.count, -1);
  const ContourResult outside = along(unit, [](Number z) { return 1.0 / (z - Number(0, 1.001)); });
  expect_integral(outside, 0, 100);
  EXPECT_EQ(outside.count, 0);
  for (const double radius : {0.9999, 1.0001}) {
    const auto twice = [&](Number z) { return pow(z - std::polar(radius, 2.0), 2); };
    EXPECT_EQ(along(unit, twice).count, radius < 1 ? 2 : 0);
  }
}

TEST_P(Contours, CountTheInsideWhicheverWayItIsDrawn) {
  const ContourResult result = along(Contour::path({{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}, true),
                                     [](Number z) { return 1.0 / z; });
  expect_integral(result, -two_pi_i);
  EXPECT_EQ(result.count, -1);
  const ContourResult eight = along(Contour::path({{2, -1}, {2, 1}, {-2, -1}, {-2, 1}}, true),
                                    [](Number z) { return z * z - 1.0; });
  EXPECT_EQ(eight.count, 0);
  EXPECT_THAT(caveats_of(eight), testing::ElementsAre(HasSubstr("crosses itself")));
}

TEST_P(Contours, IntegrateAnOpenPath) {
  const ContourResult result =
      along(Contour::path({{0, 0}, {1, 0}, {1, 1}}, false), [](Number z) { return exp(z); });
  expect_integral(result, exp(Number(1, 1)) - 1.0);
  EXPECT_FALSE(result.count);
  EXPECT_FALSE(along(Contour::path({{1, 1}, {1, 1}}, false), [](Number z) { return z; }).integral);
}

TEST_P(Contours, SayWhereACutIsCrossed) {
  const ContourResult logarithm =
      along(Contour::circle({0, 0}, 2), [](Number z) { return log(z); });
  expect_obstacle(logarithm, jump, -2);
  expect_integral(logarithm, -2.0 * two_pi_i, 10);
  expect_obstacle(along(square, [](Number z) { return sqrt(z); }), jump, -1);
  // Where the circle starts and ends, and where the phase hardly changes.
  expect_obstacle(along(unit, [](Number z) { return sqrt(-z); }), jump, 1);
  expect_obstacle(along(unit, [](Number z) { return 1000.0 + sqrt(z); }), jump, -1);
}

TEST_P(Contours, RefuseWhatLiesOnThem) {
  for (const Number a : {Number(1), std::polar(1.0, 2.0)}) {
    for (const int order : {1, 2}) {
      const ContourResult at_pole = along(unit, [&](Number z) { return 1.0 / pow(z - a, order); });
      expect_obstacle(at_pole, pole, a);
      EXPECT_FALSE(at_pole.integral);
      const ContourResult at_zero = along(unit, [&](Number z) { return pow(z - a, order); });
      expect_obstacle(at_zero, zero, a);
      expect_integral(at_zero, 0);
    }
  }
  const ContourResult nan = along(unit, [](Number z) { return z.real() < 0 ? NAN : z; });
  EXPECT_FALSE(nan.integral);
  EXPECT_THAT(caveats_of(nan).at(0), HasSubstr("NaN"));
  const ContourResult wild = along(unit, [](Number z) { return std::polar(1.0, 1e9 * z.real()); });
  EXPECT_FALSE(wild.integral || wild.count);
}

TEST(HugeContours, WithholdAnIntegralThatOverflows) {
  const ContourResult result = integrate_contour(
      Contour::circle({0, 0}, 1e20),
      [](std::span<const Point> points) { return std::vector(points.size(), Point{1e300, 0}); },
      Precision::float64);
  EXPECT_FALSE(result.integral);
  EXPECT_THAT(caveats_of(result), testing::ElementsAre(HasSubstr("or its integral")));
}

TEST_P(Contours, TakeCancellationForNoiseAndNotForACut) {
  const auto noisy = [](Number z) {
    return to_std(round_to(GetParam(), to_point(z + 300.0))) - 300.0;
  };
  const ContourResult result = along(unit, noisy);
  EXPECT_EQ(result.count, 1) << testing::PrintToString(caveats_of(result));
  expect_integral(result, 0, 10);
}

INSTANTIATE_TEST_SUITE_P(In, Contours, testing::Values(Precision::float32, Precision::float64),
                         [](const auto& each) { return std::string(type_name(each.param)); });

TEST(Estimates, ShowOnlyTheDigitsThatAreSure) {
  EXPECT_EQ(format_estimate({3e-8, 6.283185401}, 2e-5), "0 + 6.2832i");
  EXPECT_EQ(format_estimate({-1.5, -0.25}, 1e-12), "-1.5 - 0.25i");
  EXPECT_EQ(format_estimate({NAN, -2}, NAN), "nan - 2i");
}

TEST(Zoom, RunsOutWhenNeighbouringPixelsShareAnInput) {
  for (const Precision precision : {Precision::float32, Precision::float64}) {
    for (const Point centre : {Point{-0.743, 0.131}, Point{1e-3, 300}}) {
      for (int depth = 0; depth < 40; ++depth) {
        const Grid grid{{centre, std::pow(3.0, -depth)}, 400, 300};
        const Inputs inputs = grid.inputs(precision);
        const bool repeats = std::ranges::adjacent_find(inputs.x) != inputs.x.end() ||
                             std::ranges::adjacent_find(inputs.y) != inputs.y.end();
        EXPECT_EQ(has_run_out(grid, precision), repeats) << depth;
      }
    }
  }
  EXPECT_FALSE(has_run_out({{{0, 0}, 1e-30}, 400, 300}, Precision::float32));
  EXPECT_TRUE(has_run_out({{{0, 0}, 1e-44}, 400, 300}, Precision::float32));
  EXPECT_FALSE(has_run_out({whole_range_view, 400, 300}, Precision::float32));
}

TEST(Motions, StartFromTheValueAndKeepToTheRange) {
  const Sketch sketch = parse_sketch("moving.cu", R"(/* argand
[params]
x = { value = 1.0, min = 0, max = 6 }
n = { value = 1, min = 1, max = 3, period = 3 }
c = { value = "2i", period = 4 }
*/)");
  Motion to_and_fro(sketch.parameters[0], {1, 0});
  EXPECT_NEAR(to_and_fro.advance(1).re, 2, 1e-12);
  EXPECT_NEAR(to_and_fro.advance(6).re, 4, 1e-12);
  Motion looping(sketch.parameters[1], {1, 0});
  EXPECT_EQ(looping.advance(0.5).re, 1);
  for (const double expected : {2, 3, 1}) EXPECT_EQ(looping.advance(1).re, expected);
  Motion circling(sketch.parameters[2], {0, 2});
  EXPECT_EQ(circling.advance(1), (Point{-2, 0}));
  EXPECT_TRUE(circling.continues(sketch.parameters[2], {-2, 0}));
  EXPECT_FALSE(circling.continues(sketch.parameters[2], {1, 0}));
  EXPECT_THAT(
      error_from([] { parse_sketch("a.cu", "/* argand\nparams.t = {value = 1, period = 0}*/"); }),
      HasSubstr("period must be above zero"));
}

TEST(Motions, AreDrawnAsFinelyAsThereIsTimeFor) {
  EXPECT_EQ(affordable_stride({.stride = 1, .times = {.kernel_ms = 2}}, 50), 1);
  EXPECT_EQ(affordable_stride({.stride = 1, .times = {.kernel_ms = 700}}, 50), 4);
  EXPECT_EQ(affordable_stride({.stride = 16, .times = {.kernel_ms = 900}}, 50), 16);
}

}  // namespace
}  // namespace argand
