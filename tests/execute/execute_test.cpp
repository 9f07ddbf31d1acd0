#include <sys/socket.h>

#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <future>

#include "live/task.hpp"
#include "numbers/grid.hpp"
#include "support/harness.hpp"

namespace argand {
namespace {

using testing::HasSubstr;

TEST(Grid, TheSpanCoversTheShorterSideAndUpIsPositive) {
  const Inputs inputs = Grid{{{10, 1}, 2}, 4, 2}.inputs(Precision::float64);
  EXPECT_THAT(inputs.x, testing::ElementsAre(8.5, 9.5, 10.5, 11.5));
  EXPECT_THAT(inputs.y, testing::ElementsAre(1.5, 0.5));
  EXPECT_EQ(inputs[5], (Point{9.5, 0.5}));
  EXPECT_EQ(inputs.slice(4, 1)[1], inputs[5]);
}

TEST(Grid, ZoomingKeepsThePointUnderTheCursor) {
  const Grid before{{{1, 2}, 6}, 640, 480};
  const Grid after{before.zoomed(0.25, {100, 50}), 640, 480};
  EXPECT_EQ(after.view.span, 1.5);
  EXPECT_NEAR(after.coordinates_at({100, 50}).re, before.coordinates_at({100, 50}).re, 1e-14);
  EXPECT_NEAR(after.coordinates_at({100, 50}).im, before.coordinates_at({100, 50}).im, 1e-14);
}

TEST(Grid, TheWholeRangeHasZerosSubnormalsAndInfinitiesAtAnySize) {
  for (const int side : {8, 33, 400}) {
    const std::vector<double> x = Grid{whole_range_view, side, side}.inputs(Precision::float32).x;
    EXPECT_TRUE(std::ranges::is_sorted(x));
    EXPECT_EQ(x.front(), -HUGE_VAL);
    EXPECT_EQ(x.back(), HUGE_VAL);
    for (const bool negative : {false, true}) {
      EXPECT_TRUE(std::ranges::any_of(x, [&](double v) {
        return v == 0 && std::signbit(v) == negative;
      })) << side;
    }
    EXPECT_TRUE(side < 400 ||
                std::ranges::any_of(x, [](double v) { return v > 0 && v < FLT_MIN; }));
  }
  EXPECT_NEAR(
      whole_range_value(whole_range_coordinate(-1e200, Precision::float64), Precision::float64),
      -1e200, 1e189);
}

TEST(Wire, AMessageSurvivesAndEveryTruncationIsRefused) {
  const protocol::Evaluate sent{7, {{1, 2}, {3}, false}, {{4, 5}}};
  const std::string bytes = wire::encode(sent);
  const auto received = wire::decode<protocol::Evaluate>(bytes);
  EXPECT_EQ(received.inputs.x, sent.inputs.x);
  EXPECT_EQ(received.arguments, sent.arguments);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THAT(error_from([&] { wire::decode<protocol::Evaluate>(bytes.substr(0, size)); }),
                HasSubstr("malformed"));
  }
}

TEST(Wire, AnotherVersionIsNamed) {
  std::array<int, 2> ends{};
  ASSERT_EQ(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
  const Descriptor ours(ends[0]);
  const Descriptor theirs(ends[1]);
  ASSERT_TRUE(write_all(theirs.get(), std::string("ARGD\x63").append(19, '\0')));
  EXPECT_THAT(error_from([&] { receive_frame(ours.get()); }), HasSubstr("version 99"));
}

TEST(Process, AnExtraVariableReplacesTheInheritedOne) {
  ::setenv("LC_ALL", "POSIX", 1);
  const std::string listing = "\n" + run_process({"env"}, Deadline(60)).output;
  ::unsetenv("LC_ALL");
  EXPECT_THAT(listing, testing::HasSubstr("\nLC_ALL=C\n"));
  EXPECT_THAT(listing, testing::Not(testing::HasSubstr("\nLC_ALL=POSIX")));
}

TEST(Task, TheNewestRequestWinsAndAFailureKeepsTheLastResult) {
  std::atomic<int> wakes;
  std::promise<void> started;
  std::vector<int> ran;
  Task<int, int> task(
      [&] {
        ++wakes;
        wakes.notify_all();
      },
      [&](int key, const std::stop_token& stop, const auto& publish) {
        ran.push_back(key);
        if (key == 1) started.set_value();
        if (key == 1) pause_or_cancel(600, stop);
        if (key < 0) throw Error("negative");
        publish(key);
      });
  const auto settle = [&] {
    for (int seen = wakes; task.busy(); seen = wakes) wakes.wait(seen);
  };
  task.want(1);
  started.get_future().wait();
  task.want(2);
  task.want(2);
  settle();
  task.want(-1);
  settle();
  EXPECT_THAT(ran, testing::ElementsAre(1, 2, -1));
  EXPECT_EQ(*task.result(), 2);
  EXPECT_EQ(task.problem()->message, "negative");
}

}  // namespace
}  // namespace argand
