#include <cmath>

#include "check/tolerance.hpp"
#include "support/harness.hpp"
#include "tools/course/point_sets.hpp"

namespace argand {
namespace {

TEST(LessonPoints, LieOnBothSidesOfACutAndFollowTheSeed) {
  const PointSet cut{.kind = PointSet::Kind::real_cut, .first = {1, 2}, .count = 1};
  const std::vector<Point> points = points_of(cut, Precision::float32, 7);
  ASSERT_EQ(points.size(), 2U);
  EXPECT_EQ(points[0].re, points[1].re);
  EXPECT_NE(std::signbit(points[0].im), std::signbit(points[1].im));
  EXPECT_EQ(points, points_of(cut, Precision::float32, 7));
  EXPECT_NE(points, points_of(cut, Precision::float32, 8));
}

TEST(LessonTolerance, JudgesEachKindOfError) {
  using enum Tolerance::Unit;
  using enum Tolerance::NonFinite;
  const auto passes = [](Point actual, Point expected, const Tolerance& tolerance) {
    const std::array got{actual, Point{1024, 0}};
    const std::array wanted{expected, Point{1024, 0}};
    return hold_to(tolerance, array_of(got, Precision::float32),
                   array_of(wanted, Precision::float32))
               .differing == 0;
  };
  constexpr double ulp = 0x1p-23;
  constexpr double infinity = std::numeric_limits<double>::infinity();
  EXPECT_TRUE(passes({1 + 2 * ulp, 0}, {1, 0}, {.ulps = 2}));
  EXPECT_FALSE(passes({1 + 3 * ulp, 0}, {1, 0}, {.ulps = 2}));
  EXPECT_TRUE(passes({1, ulp}, {1, 0}, {.ulps = 2}));
  EXPECT_FALSE(passes({1, ulp}, {1, 0}, {.ulps = 2, .unit = componentwise}));
  EXPECT_TRUE(passes({1 + 2000 * ulp, 0}, {1, 0}, {.ulps = 2, .unit = scaled}));
  EXPECT_TRUE(passes({0.01, 0}, {0, 0}, {.absolute = 0.02}));
  EXPECT_TRUE(passes({1, -0.0}, {1, 0}, {}));
  EXPECT_FALSE(passes({1, -0.0}, {1, 0}, {.signed_zeros = true}));
  EXPECT_FALSE(passes({std::nan(""), 0}, {1, 0}, {.absolute = 1e30}));
  EXPECT_TRUE(passes({std::nan(""), 0}, {infinity, 0}, {}));
  EXPECT_FALSE(passes({-infinity, 0}, {infinity, 0}, {.non_finite = exact}));
  EXPECT_TRUE(passes({1, 0}, {infinity, 0}, {.non_finite = skip}));
  EXPECT_TRUE(passes({5, 0}, {1, 0}, {.within = Interval{2, 2000}}));
}

}  // namespace
}  // namespace argand
