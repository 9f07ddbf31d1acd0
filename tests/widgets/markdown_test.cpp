#include "widgets/markdown.hpp"

#include <gtest/gtest.h>

namespace argand::markdown {
namespace {

TEST(Markdown, StylesTablesCodeAndPicturesAreKept) {
  const auto blocks = parse(
      "## Poles\n\n**a `z`** complex<float> ![A *pole*](pole.png)\n\n"
      "| x | y |\n|---|---|\n| 1 | [two](https://example.org) |\n\n"
      "<!-- unseen -->\n\n```c\nint i;\n```\n\n3. > quoted\n");
  ASSERT_EQ(blocks.size(), 5);
  EXPECT_EQ(blocks[0].number, 2);
  const auto& runs = blocks[1].runs;
  EXPECT_TRUE(runs.at(1).is_strong && runs.at(1).is_code);
  EXPECT_EQ(runs.at(3).text, "<float>");
  EXPECT_EQ(runs.back().picture, "pole.png");
  EXPECT_EQ(runs.back().text, "A pole");
  EXPECT_EQ(blocks[2].children.at(1).children.at(1).runs.at(0).link, "https://example.org");
  EXPECT_EQ(blocks[3].language, "c");
  EXPECT_EQ(blocks[3].code, "int i;\n");
  EXPECT_EQ(blocks[4].number, 3);
  EXPECT_EQ(blocks[4].children.at(0).children.at(0).kind, Kind::quote);
}

TEST(Markdown, EndlessNestingDoesNotExhaustTheStack) {
  EXPECT_EQ(parse(std::string(100000, '>') + " deep").at(0).kind, Kind::quote);
}

}  // namespace
}  // namespace argand::markdown
