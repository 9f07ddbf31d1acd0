#include "tools/course/progress.hpp"

#include "support/harness.hpp"

namespace argand {
namespace {

TEST(Progress, IsThereForTheNextWindow) {
  const ScratchFolder folder;
  const LessonProgress done{
      .code = "", .before_reset = "old", .passed_code = "good", .hints_shown = 2};
  Progress(folder.path()).set("one", done);
  Progress next(folder.path());
  EXPECT_EQ(next.of("one"), done);
  EXPECT_EQ(next.of("two"), LessonProgress{});
}

TEST(Progress, TheFirstFormatStillOpens) {
  const ScratchFolder folder;
  folder.write("one.toml", "version = 1\ncode = 'a'\nhints_shown = '3'\npassed_code = 'b'\n");
  EXPECT_EQ(Progress(folder.path()).of("one"),
            (LessonProgress{.code = "a", .passed_code = "b", .hints_shown = 3}));
}

TEST(Progress, TwoWindowsInOneLessonLoseNeitherCodeNorAPass) {
  const ScratchFolder folder;
  Progress first(folder.path());
  Progress second(folder.path());
  ASSERT_EQ(second.of("one"), LessonProgress{});
  first.set("one", {.code = "first", .passed_code = "first", .hints_shown = 2});
  ASSERT_TRUE(first.flush());
  second.set("one", {.code = "second"});
  ASSERT_TRUE(second.flush());
  EXPECT_EQ(Progress(folder.path()).of("one"),
            (LessonProgress{.code = "second", .passed_code = "first", .hints_shown = 2}));
  EXPECT_EQ(read_file(folder.path() / "one.other-window-1.cu"), "first");
  EXPECT_THAT(second.take_warnings(), testing::ElementsAre(testing::HasSubstr("other-window-1")));
}

TEST(Progress, AFailedSaveIsReportedAndTriedAgain) {
  const ScratchFolder folder;
  const auto obstacle = folder.write("progress", "a file where the folder should be");
  Progress progress(obstacle);
  progress.set("one", {.code = "mine"});
  EXPECT_FALSE(progress.flush());
  EXPECT_THAT(progress.failure(), testing::HasSubstr("cannot create " + obstacle.string()));
  std::filesystem::remove(obstacle);
  EXPECT_TRUE(progress.flush());
  EXPECT_EQ(Progress(obstacle).of("one").code, "mine");
}

}  // namespace
}  // namespace argand
