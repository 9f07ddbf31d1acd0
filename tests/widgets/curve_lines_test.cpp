#include "widgets/curve_lines.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace argand::ui {
namespace {

TEST(CurveLines, ALongCurveKeepsAPeakBesideANaNAndShowsAGapThere) {
  ErrorMap map;
  map.ulps.assign(100'000, 1);
  map.ulps[0] = std::nanf("");
  map.ulps[5] = 70;
  map.ulps[50'001] = HUGE_VALF;
  const CurveLine line = error_lines(map).at(0);
  EXPECT_LT(line.y.size(), 2100U);
  const auto peak = std::ranges::find(line.y, 70);
  ASSERT_NE(peak, line.y.end());
  EXPECT_EQ(line.x.at(peak - line.y.begin()), 5);
  EXPECT_EQ(std::ranges::count_if(line.y, [](double y) { return std::isnan(y); }), 2);
  EXPECT_TRUE(std::ranges::is_sorted(line.x));
}

}  // namespace
}  // namespace argand::ui
