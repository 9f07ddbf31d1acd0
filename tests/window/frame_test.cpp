#include "support/harness.hpp"
#include "window/driver.hpp"

namespace argand {
namespace {

TEST_F(Window, ItStartsWithOnePictureAndRemembersItsLookAndLayout) {
  const auto is_light = [&] { return capture("editor").at(2, 40).green > 200; };
  start();
  for (const char* hidden : {"reference", "error", "Hide"})
    EXPECT_FALSE(has_landmark(hidden)(state)) << hidden;
  EXPECT_FALSE(is_light());

  const double first_width = state["landmarks"]["editor"][2];
  point_at("editor_width");
  xdotool({"mousedown", "1", "sleep", "0.1", "mousemove_relative", "60", "0"});
  wait_until([&](const Json& now) { return now["landmarks"]["editor"][2] == first_width + 60; });
  xdotool({"mouseup", "1", "key", "F1"});
  wait_until(has_landmark("help sheet"));
  xdotool({"key", "F6", "ctrl+3", "ctrl+t", "ctrl+equal", "ctrl+q"});
  ASSERT_TRUE(wait_for_exit().succeeded());

  start();
  EXPECT_TRUE(is_light());
  EXPECT_GT(state["text_size"], 15);
  // The margins have grown with the text.
  EXPECT_NEAR(state["landmarks"]["editor"][2].get<double>(), first_width + 60, 3);
  EXPECT_TRUE(has_landmark("error")(state));
  EXPECT_TRUE(has_landmark("probe point")(state));
  click("View");
  click("Reset the layout");
  wait_until(
      [&](const Json& now) { return !has_landmark("error")(now) && !has_landmark("Hide")(now); });
}

}  // namespace
}  // namespace argand
