#include "source/token_tree.hpp"

#include "support/harness.hpp"

namespace argand {
namespace {

/// Each token's partner as a digit, or ? if it has none.
std::string partners_in(std::string_view text) {
  const TokenTree tree(tokenize(text));
  std::string partners;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    partners += tree.partner(i) == tree.size() ? "?" : std::to_string(tree.partner(i));
  }
  return partners;
}

TEST(TokenTree, PairsBracketsEvenInHalfTypedText) {
  EXPECT_EQ(partners_in("{ ( a [ ] ) }"), "6524310");
  EXPECT_EQ(partners_in("{ ( [ } )"), "3??0?");
  EXPECT_EQ(partners_in("( { ) } )"), "43?10");
  EXPECT_EQ(partners_in("{\n#define A } ( )\n#define B {\n}"), "912?5467?0");
}

TEST(TokenTree, SaysWhatEnclosesAToken) {
  const TokenTree tree(tokenize("namespace a::b { f(x[y]) {} }"));
  EXPECT_EQ(tree.text_at(tree.enclosing(9)), "[");
  EXPECT_EQ(tree.enclosing(11), 4);
  EXPECT_EQ(tree.enclosing_brace(9), 4);
  EXPECT_EQ(tree.enclosing(4), tree.size());
  EXPECT_TRUE(tree.opens_namespace(4));
  EXPECT_FALSE(tree.opens_namespace(12));
}

TEST(TokenTree, SplitsAtCommasOutsideBrackets) {
  const TokenTree tree(tokenize("f(a, b), A<B<c, d>, (e > 1)> g, {h, i}"));
  EXPECT_EQ(tree.split_at_commas({0, tree.size()}).size(), 5);
  const std::vector<TokenRange> parts = tree.split_at_commas({0, tree.size()}, true);
  ASSERT_EQ(parts.size(), 3);
  EXPECT_EQ(tree.text_at(parts[1].first), "A");
  EXPECT_EQ(tree.text_at(parts[1].last - 1), "g");
}

}  // namespace
}  // namespace argand
